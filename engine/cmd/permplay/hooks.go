package main

import (
	"flag"
	"path/filepath"
	"slices"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/hookrun"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/tool"
)

func runHooksFlag(flags *flag.FlagSet) *bool {
	return flags.Bool("run-hooks", false, "really run the hooks of this project's settings, in any language; only for a project that you trust")
}

// ownProject returns the handlers that --run-hooks may run: those of the project and local files that were read from the
// project's .claude folder. A scenario's own settings have no path, and a file from elsewhere is not the project's.
func ownProject(found *setup.Found) *hookrun.Project {
	own := &scenario.Scenario{Settings: map[scenario.Scope]string{}}
	for scope, name := range map[scenario.Scope]string{scenario.Project: "settings.json", scenario.Local: "settings.local.json"} {
		if file, err := filepath.Abs(found.Paths[scope]); err == nil && file == filepath.Join(found.System.Cwd, ".claude", name) {
			own.Settings[scope] = found.Scenario.Settings[scope]
		}
	}
	return &hookrun.Project{Folder: found.System.Cwd, Sources: engine.Load(own).Sources}
}

// maxSupplied bounds the rounds in which hooks can ask for more.
const maxSupplied = 100

// judge decides the calls, and runs the hooks: in memory, but for those of a project that is given. A hook that meets
// a gap runs again if supply fills it.
func judge(s *scenario.Scenario, calls []scenario.Call, really *hookrun.Project, supply func(gap hook.Remark) bool) (*engine.Policy, []*engine.Result) {
	runner := hookrun.Host{Really: really}
	defer runner.Close()
	policy := engine.Load(s)
	results := runner.DecideAll(policy, calls)
	for round := 0; round < maxSupplied && supply != nil; round++ {
		filled := fillGaps(results, supply)
		if len(filled) == 0 {
			break
		}
		var positions []int
		var again []scenario.Call
		for i, call := range calls {
			helped := slices.ContainsFunc(results[i].Hooks, func(r *hook.Report) bool { return r.Outcome != nil && filled[r.Outcome.Gap] })
			if helped || call.Tool == tool.Skill { // a skill bears on the calls after it
				positions, again = append(positions, i), append(again, call)
			}
		}
		policy = policy.With(s)
		for n, result := range runner.DecideAll(policy, again) {
			results[positions[n]] = result
		}
	}
	return policy, results
}

// fillGaps returns the gaps of the results that supply could fill.
func fillGaps(results []*engine.Result, supply func(gap hook.Remark) bool) map[hook.Remark]bool {
	filled := map[hook.Remark]bool{}
	for _, result := range results {
		for _, report := range result.Hooks {
			if o := report.Outcome; o != nil && !filled[o.Gap] && supply(o.Gap) {
				filled[o.Gap] = true
			}
		}
	}
	return filled
}

// runHooksHint says that --run-hooks exists, if it would run a hook on which an unknown result rests.
func (s *session) runHooksHint(result *engine.Result) []string {
	if s.really != nil || result.Decision() != scenario.Unknown {
		return nil
	}
	own := ownProject(s.found)
	if slices.ContainsFunc(result.Hooks, func(r *hook.Report) bool { return r.Effect == scenario.Unknown && own.Owns(r.Handler) }) {
		return []string{s.Say("cli.runHooks").Terminal()}
	}
	return nil
}
