package hookrun

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/scenario"
)

var empty = engine.Load(&scenario.Scenario{})

func TestChildrenAreSharedAndReused(t *testing.T) {
	var h Host
	defer h.Close()
	const goroutines = 3
	var group sync.WaitGroup
	for worker := range goroutines {
		group.Go(func() {
			for round := range 20 {
				want := fmt.Sprintln(worker, round)
				s := &scenario.Scenario{Files: map[string]string{"/data": want}}
				if got := h.Run(engine.Load(s), hook.Run{Command: "cat /data; echo spoilt > /data"}); got.Stdout != want {
					t.Errorf("got %+v, want %q", got, want)
				}
			}
		})
	}
	if group.Wait(); len(h.idle) < 1 || len(h.idle) > goroutines {
		t.Errorf("%d children for %d goroutines", len(h.idle), goroutines)
	}
}

func TestHostOutlivesItsChild(t *testing.T) {
	var h Host
	defer h.Close()
	for name, source := range map[string]string{
		"one huge word":   "x=$(printf %999999s .); x=\"$x$x$x$x$x$x$x$x\"; y=" + strings.Repeat("$x", 200),
		"very deep":       "echo $((" + strings.Repeat("(", 500_000),
		"one slow search": `x=$(printf %999999s .); [[ $x =~ (.?){999}x ]]`,
	} {
		got := h.Run(empty, hook.Run{ExecForm: true, Command: "bash", Args: []string{"-c", source}})
		if !slices.Contains([]string{gap.Memory, gap.Crashed, gap.Endless, gap.Recursion}, got.Gap.Code) {
			t.Errorf("%s: got %v", name, got.Gap)
		}
		if got := h.Run(empty, hook.Run{Command: "exit 2"}); got.Exit != 2 {
			t.Errorf("after %s: got %+v", name, got)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	var h Host
	defer h.Close()
	run := hook.Run{Command: "jq -r .tool_input.command | grep -q 'rm -rf' && exit 2", Stdin: `{"tool_input":{"command":"ls"}}`}
	for b.Loop() {
		h.Run(empty, run)
	}
}
