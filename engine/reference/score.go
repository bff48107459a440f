package reference

import (
	"slices"

	"permplay/engine"
	"permplay/engine/scenario"
)

// Tally counts recorded calls by what the engine makes of them.
type Tally struct {
	Calls, Agreed, Unknown int
	// FalseComfort counts the worst misses: a prompt or a block was promised, and the call really runs.
	FalseComfort int
	// FalseBlock counts those of them that promised a block.
	FalseBlock int
}

// Add counts one call.
func (t *Tally) Add(verdict, recorded scenario.Decision) {
	t.Calls++
	switch {
	case verdict == recorded:
		t.Agreed++
	case verdict == scenario.Unknown:
		t.Unknown++
	case recorded == scenario.Allow:
		t.FalseComfort++
		if verdict == scenario.Deny {
			t.FalseBlock++
		}
	}
}

// SameCause reports whether the result has the kind of cause that the recording names. Claude Code's
// other kinds, such as "other", say too little to compare.
func SameCause(recorded scenario.Call, result *engine.Result) bool {
	deciding, cause := result.Steps[result.Deciding], result.Steps[result.Cause]
	switch recorded.Get("observed").Get("by").Str() {
	case "rule":
		return deciding.Rule != nil
	case "toolRemoved":
		return deciding.Rule != nil || deciding.Stage == engine.StageSetup
	case "safetyCheck":
		return cause.IsSafetyCheck()
	case "hook":
		return deciding.Hook != nil
	case "mode":
		return deciding.Stage == engine.StageMode || deciding.Reason == engine.EditAccepted || deciding.Reason == engine.ReadInside ||
			deciding.Reason == engine.EveryPartApproved && slices.ContainsFunc(result.Steps, func(s engine.Step) bool { return s.Reason == engine.EditAccepted })
	}
	return true
}
