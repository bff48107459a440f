package engine

import (
	"sync"

	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// policyHelper is the program that managed settings name to compute their replacement. The host runs
// it as it runs a hook.
type policyHelper struct {
	run hook.Run
	// helped holds the policy that each output gave.
	mutex  sync.Mutex
	helped map[string]*Policy
}

// helperTimeout is in seconds.
const helperTimeout = 10

func (p *Policy) findHelper() *policyHelper {
	program := p.Sources.Managed("policyHelper").Get("path").Str()
	if program == "" {
		return nil
	}
	run := hook.Run{
		Command: p.Disk.Abs(program), ExecForm: true, Dir: p.Disk.Cwd, Timeout: helperTimeout,
		Env: []string{"HOME=" + p.Disk.Home, "CLAUDE_CODE_VERSION=" + Version},
	}
	run.Key = run.JSON().Compact()
	return &policyHelper{run: run, helped: map[string]*Policy{}}
}

// consultHelper puts the trial under the helper's settings. It reports whether there is a session to judge.
func (t *trial) consultHelper() bool {
	h := t.helper
	if h == nil {
		return true
	}
	switch outcome, done := t.outcomes[h.run.Key]; {
	case !done || outcome.Gap.Code != "":
		if !done {
			t.Needs = append(t.Needs, h.run)
		}
		t.doubt(DoubtHelper, h.run.Command)
	case outcome.Exit != 0 || outcome.TimedOut:
		t.add(unmodelled, StageSetup, WillNotStart, span.Span{}, h.run.Command)
		return false
	default:
		t.Policy = t.underHelper(outcome.Stdout)
		t.Result.Mode = t.Policy.Mode
	}
	return true
}

func (p *Policy) underHelper(output string) *Policy {
	envelope, _ := jsontree.Parse(output)
	managed, h := envelope.Get("managedSettings"), p.helper
	if managed.Kind() != jsontree.Object {
		return p
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.helped[output] == nil {
		sources := p.Sources.UnderPolicy(p.Sources.Derive(h.run.Command, managed, &settings.Origin{Managed: true}))
		h.helped[output] = assemble(p.Scenario, p.Disk, sources, p.lines)
	}
	return h.helped[output].InMode(p.flag).WithSkillsOf(p)
}
