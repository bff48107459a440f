package settings

import (
	"cmp"
	"slices"

	"permplay/engine/scenario"
)

// Disables reports whether the settings switch a mode off, or choose a model that lacks it.
func (all Sources) Disables(mode scenario.Mode) bool {
	if mode == scenario.Bypass {
		return all.Setting("permissions", "disableBypassPermissionsMode").Str() == "disable"
	}
	disablesAuto := func(s *Source) bool {
		return s.Setting("permissions", "disableAutoMode").Str() == "disable" || s.Setting("disableAutoMode").Str() == "disable"
	}
	return mode == scenario.Auto && (slices.ContainsFunc(all, disablesAuto) || all.ModelWithoutAuto() != "")
}

// ClassifiesPlans reports whether plan mode hands prompts to auto mode's classifier.
func (all Sources) ClassifiesPlans() bool {
	return !all.Disables(scenario.Auto) && !slices.ContainsFunc(all, func(s *Source) bool {
		return s.Level != scenario.Project && s.Setting("useAutoModeDuringPlan").False()
	})
}

// StartingMode returns the mode that a session starts in, given the --permission-mode flag. builtIn is
// true if nothing chose it, so that it is the client's own default.
func (all Sources) StartingMode(flag scenario.Mode, client scenario.Client) (mode scenario.Mode, builtIn bool) {
	mode = flag
	if flag == "" || flag == scenario.Bypass && all.Disables(flag) {
		mode = all.chosenMode()
	}
	if builtIn = mode == "" || mode == scenario.Bypass && all.Disables(mode); builtIn {
		if mode = scenario.Default; client == scenario.Terminal {
			mode = scenario.Auto
		}
	}
	if all.Disables(mode) || all.SwitchesOn(ScrubMode) {
		return scenario.Default, false
	}
	return mode, builtIn
}

// chosenMode returns the strongest defaultMode, or "". Where a repository's file asks for a mode that it
// may not choose, the repository's other file is passed over too. If no other file chooses, a refused
// bypassPermissions leaves Manual, even in a terminal.
func (all Sources) chosenMode() scenario.Mode {
	for _, source := range all {
		if mode, set, ignored := source.defaultMode(); ignored && mode == scenario.Bypass {
			return cmp.Or(all.Personal().chosenMode(), scenario.Default)
		} else if ignored {
			return all.Personal().chosenMode()
		} else if set {
			return mode
		}
	}
	return ""
}

// defaultMode reads the file's defaultMode. A repository cannot choose the two that skip prompts.
func (s *Source) defaultMode() (mode scenario.Mode, set, ignored bool) {
	mode, set = scenario.ParseMode(s.Setting("permissions", "defaultMode").Str())
	return mode, set, s.inRepository && (mode == scenario.Auto || mode == scenario.Bypass)
}
