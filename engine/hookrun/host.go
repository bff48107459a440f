// Package hookrun runs hook scripts for native programs: the command line, the site generator and tests.
//
// Scripts run in a child process with a memory cap and a deadline. The child is the current binary,
// started again; see ServeIfChild.
package hookrun

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/jsontree"
)

const (
	deadline      = 1900 * time.Millisecond
	startDeadline = 30 * time.Second
)

// Host keeps a child for each goroutine that runs a script at the same time. The zero value is ready
// to use, and starts none until a hook must run.
type Host struct {
	// Really, unless it is nil, runs the handlers that it owns, and not in memory.
	Really *Project

	mutex sync.Mutex
	idle  []*child
}

// Run runs one hook against the files of the policy's scenario. Whatever goes wrong comes back as a gap.
func (h *Host) Run(policy *engine.Policy, run hook.Run) hook.Outcome {
	if h.Really != nil && h.Really.Owns(run.Handler) {
		return h.Really.run(run)
	}
	c, err := h.take()
	if err != nil {
		return hook.Outcome{Gap: hook.Remark{Code: gap.Unavailable, Subject: err.Error()}}
	}
	run.Key = "" // it is as long as all the rest, and the child has no use for it
	answer, late := c.exchange(c.introduce(policy)+"\n"+run.JSON().Compact()+"\n", deadline)
	outcome, err := jsontree.Parse(answer)
	if err == nil && !late {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.idle = append(h.idle, c)
		return hook.ReadOutcome(outcome)
	}
	code := gap.Crashed
	if c.stop() == exitMemory {
		code = gap.Memory
	} else if late {
		code = gap.Endless
	}
	return hook.Outcome{Gap: hook.Remark{Code: code}}
}

// Close ends the idle children. They also end by themselves when this process does.
func (h *Host) Close() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, c := range h.idle {
		c.stop()
	}
	h.idle = nil
}

func (h *Host) take() (*child, error) {
	h.mutex.Lock()
	last := len(h.idle) - 1
	if last < 0 {
		h.mutex.Unlock()
		return startChild()
	}
	defer h.mutex.Unlock()
	c := h.idle[last]
	h.idle = h.idle[:last]
	return c, nil
}

type child struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
	// knows is the policy whose scenario the child was last sent.
	knows *engine.Policy
}

// introduce returns the scenario's JSON, or nothing if the child has it already.
func (c *child) introduce(policy *engine.Policy) string {
	if c.knows == policy {
		return ""
	}
	c.knows = policy
	world := *policy.Scenario
	world.Calls, world.Extra = nil, nil
	return world.JSON().Compact()
}

func startChild() (*child, error) {
	if !serves {
		return nil, errors.New("the program did not call hookrun.ServeIfChild")
	}
	binary, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{command: exec.Command(binary)}
	c.command.Env = []string{childVariable + "=1"}
	if c.input, err = c.command.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := c.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.output = bufio.NewReader(output)
	if err := c.command.Start(); err != nil {
		return nil, err
	}
	if greeting, _ := c.exchange("", startDeadline); greeting == "" {
		c.stop()
		return nil, io.ErrUnexpectedEOF
	}
	return c, nil
}

// exchange sends text and returns the line that answers it, or less if the child dies or is late.
func (c *child) exchange(text string, limit time.Duration) (answer string, late bool) {
	watchdog := time.AfterFunc(limit, func() { _ = c.command.Process.Kill() })
	if _, err := io.WriteString(c.input, text); err == nil {
		answer, _ = c.output.ReadString('\n')
	}
	return answer, !watchdog.Stop()
}

// stop ends the child and returns its exit status.
func (c *child) stop() int {
	_ = c.input.Close() // an idle child ends at that, and any other has already died
	_ = c.command.Wait()
	return c.command.ProcessState.ExitCode()
}
