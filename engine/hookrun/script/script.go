// Package script runs one command hook against a scenario's files, entirely in memory.
//
// mvdan.cc/sh's interpreter holds the variables, expands words and runs assignments and
// declarations. It is handed one such piece at a time. Lists, pipes and redirections are walked here,
// and commands are looked up here, because the interpreter would do those with the real operating
// system, and because `set -e`, `break` and `=~` must work exactly as in the real shells.
// Nothing runs at the same time as anything else, so a run is repeatable.
package script

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"permplay/engine/hook"
	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/language"
	"permplay/engine/hookrun/script/tools"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

// The codes of the remarks that the shell makes. Package tools has more.
const (
	remarkStdinTwice  = "script.stdinTwice"
	remarkNeverSet    = "script.neverSet"
	remarkDefaultUsed = "script.defaultUsed"
	remarkSyntax      = "script.syntaxError"
	remarkMarked      = "script.byteOrderMark"
	remarkDashLacks   = "script.dashLacks"
	remarkDashEcho    = "script.dashEcho"
)

// Run runs the hook. It stops an endless script by itself, but one huge allocation or very deep
// syntax can still end the process: give a stranger's script to package hookrun, or to a worker.
func Run(s *scenario.Scenario, run hook.Run, runtimes guest.Runtimes) (outcome hook.Outcome) {
	var stdout, stderr strings.Builder
	m := newMachine()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case tools.Expired:
			outcome.TimedOut = true
		case gap.Gap:
			outcome.Gap = hook.Remark(cause)
		default:
			outcome.Gap = hook.Remark{Code: gap.Crashed, Subject: fmt.Sprint(cause)}
		}
		outcome.Stdout, outcome.Stderr, outcome.Remarks = stdout.String(), stderr.String(), m.remarks
	}()
	d := disk.New(s)
	m.Files, m.complete = layOut(s, d), s.FilesComplete
	m.debian = s.FilesComplete && !d.MacOS() && !d.Windows
	m.Repository = tools.Repository{Root: d.GitRoot, Branch: s.GitBranch, Clean: s.GitClean}
	for _, name := range s.Variables {
		m.names.owned[name] = true // one that has no value is known to be unset
	}
	m.Runtimes = runtimes
	m.Clock.Deadline = cmp.Or(run.Timeout, math.Inf(1))
	stdin := &tools.Stream{Unread: run.Stdin, Socket: true, OnReread: func() { m.remark(remarkStdinTwice, "") }}
	process := &tools.Process{
		System: &m.System, Args: []string{"/bin/sh", "-c", run.Command}, Dir: cmp.Or(run.Dir, d.Cwd),
		Env:     environment(d.Home, slices.Concat(s.Variables, run.Env)),
		Streams: tools.Streams{0: stdin, 1: capture(&stdout), 2: capture(&stderr)},
	}
	if data := process.Env["CLAUDE_PLUGIN_DATA"]; data != "" {
		m.Files.AddDir(data)
	}
	if run.ExecForm {
		process.Args = slices.Concat([]string{run.Command}, run.Args)
	}
	outcome.Exit = m.exec(process)
	return outcome
}

// machine is the state of one run.
type machine struct {
	tools.System
	budget
	programs map[string]tools.Tool
	builtins map[string]builtin
	complete bool
	// debian is true where the system is taken to be that of the recordings, whose sh is dash.
	debian  bool
	remarks []hook.Remark
	// current is the shell that is running a piece of syntax.
	current *shell
	// deferred holds the parts of words that prepare took away from the interpreter.
	deferred []func(*shell) string
	names    variableNames
}

func newMachine() *machine {
	m := &machine{programs: tools.All(), builtins: builtins(), budget: newBudget(), names: newVariableNames()}
	m.System = tools.System{Step: m.step, Exec: m.exec, Find: m.find, Getenv: m.getenv, Unset: m.unset, Remark: m.remark}
	maps.Copy(m.programs, language.Programs())
	m.programs["sh"], m.programs["dash"], m.programs["bash"] = m.startShell, m.startShell, m.startShell
	return m
}

const maxRemarks = 10

func (m *machine) remark(code, subject string) {
	remark := hook.Remark{Code: code, Subject: gap.Clip(subject)}
	if len(m.remarks) < maxRemarks && !slices.Contains(m.remarks, remark) {
		m.remarks = append(m.remarks, remark)
	}
}
