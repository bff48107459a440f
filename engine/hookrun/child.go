package hookrun

import (
	"bufio"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/node"
	"permplay/engine/hookrun/script"
	"permplay/engine/hookrun/typescript"
)

// childVariable marks a process that was started to run scripts.
const childVariable = "PERMPLAY_SCRIPT_RUNNER"

const (
	maxMemory = 512 << 20
	maxStack  = 64 << 20
	// gcPercent is high because a run keeps nothing, so the heap is small and would be collected all the time.
	gcPercent = 1000
	// exitMemory is the child's status when it passes maxMemory. Go's own crashes exit with 2.
	exitMemory = 3
)

// serves is true once ServeIfChild has run. Without that, a child would run the whole program again.
var serves bool

// ServeIfChild does not return in a process that a Host started. A program that uses a Host calls it
// first in main, and a test in TestMain.
func ServeIfChild() {
	serves = true
	if os.Getenv(childVariable) != "" {
		serve()
		os.Exit(0)
	}
}

// serve answers each pair of lines, a scenario and a run, with an outcome, until the parent goes away.
func serve() {
	debug.SetMaxStack(maxStack)
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(maxMemory / 2)
	time.Local = time.UTC
	server := script.Server{Runtimes: guest.Runtimes{guest.Node: node.Run, guest.TypeScript: typescript.Compile}}
	input := bufio.NewReader(os.Stdin)
	fmt.Println("ready")
	for {
		scenario, _ := input.ReadString('\n')
		run, err := input.ReadString('\n')
		if err != nil {
			return
		}
		done := make(chan struct{})
		go watch(done)
		outcome := server.Answer(strings.TrimSpace(scenario), run)
		close(done)
		fmt.Println(outcome)
	}
}

// watch ends the process when it holds too much memory, or outlives a parent that should have stopped it.
// Polling works on every system, unlike a limit set by the kernel.
func watch(done <-chan struct{}) {
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	ticks, orphaned := time.Tick(5*time.Millisecond), time.After(2*deadline)
	for {
		select {
		case <-done:
			return
		case <-orphaned:
			os.Exit(1)
		case <-ticks:
			metrics.Read(memory)
			if memory[0].Value.Uint64()-memory[1].Value.Uint64() > maxMemory {
				os.Exit(exitMemory)
			}
		}
	}
}
