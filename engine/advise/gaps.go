package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Hold is how one deny rule stands up to other ways of doing what it forbids.
type Hold struct {
	Rule *settings.Rule
	// Alike lists further path rules that the same kinds of call get past.
	Alike []*settings.Rule
	// Gaps holds the spellings that are not blocked, those that get furthest first.
	Gaps []Gap
	// Tighter adds deny rules, and Hook a hook, where that closes some of the gaps.
	Tighter, Hook Fix
	// Limit, if there are gaps that no rule closes, says what does.
	Limit Note
	// Stopped holds the other spellings that were tried. Without these or gaps, the rule could not be varied.
	Stopped []Gap
	// Untried is true for a rule past the first maxHolds, and Dead for one that misses what it names.
	// Nothing else is set then.
	Untried, Dead bool
}

// Propped reports whether some spelling gets past the rules, and only a hook or the mode stops it, or may.
func (h *Hold) Propped() bool {
	return slices.ContainsFunc(h.Stopped, func(g Gap) bool { return g.Stopper() == ByHook || g.Stopper() == ByOther })
}

// Stopper is what keeps a spelling from running unasked.
type Stopper string

// The stoppers.
const (
	ByRule Stopper = "rule"
	// ByPrompt is the prompt that a roundabout spelling gets for want of an allow rule.
	ByPrompt Stopper = "prompt"
	ByHook   Stopper = "hook"
	// ByOther is the mode or a guard, or something that cannot be simulated.
	ByOther Stopper = "other"
)

// Stopper says what stops a spelling that is among a Hold's Stopped.
func (g Gap) Stopper() Stopper {
	denies := func(s engine.Step) bool { return s.Rule != nil && s.Hook == nil && s.Effect == scenario.Deny }
	switch cause := g.Result.Steps[g.Result.Cause]; {
	case Verdict(g.Result) == scenario.Deny && slices.ContainsFunc(g.Result.Steps, denies):
		return ByRule
	case cause.Hook != nil:
		return ByHook
	case Verdict(g.Result) == scenario.Ask:
		return ByPrompt
	}
	return ByOther
}

// Gap is a variation of what a deny rule names. Its Note says how it differs.
type Gap struct {
	Note
	Call   scenario.Call
	Result *engine.Result
}

// maxHolds bounds the deny rules that are tried.
const maxHolds = 200

// Holds tries everyday variations of each command, path and domain that a deny rule names. It also
// returns the hook runs that outcomes lacks. A rule without gaps may still have some that it did not try.
func Holds(p *engine.Policy, outcomes hook.Outcomes) (holds []Hold, needs []hook.Run) {
	m, tried := newMender(p), 0
	// A file often denies a dozen paths, and the same few commands get past each.
	shown, asked := map[string]int{}, askedInstead(p)
	for _, r := range Live(p) {
		if r.List != scenario.Deny || r.Repeats || isException(r) {
			continue
		}
		if tried == maxHolds {
			holds = append(holds, Hold{Rule: r, Untried: true})
			continue
		}
		if m.confirmedSlip(r).Code != "" {
			holds = append(holds, Hold{Rule: r, Dead: true})
			continue
		}
		hold, ways := Hold{Rule: r}, r.Tool
		for _, other := range slices.Concat(asked[r], spellings(p, r), twinSpellings(p, r), powerShellWays(p, r)) {
			result := p.Decide(other.call, outcomes)
			if needs = append(needs, result.Needs...); hold.admit(p, other, result) {
				ways += other.code + string(result.Decision())
			}
		}
		if tried++; isPathRule(r) && hold.Gaps != nil {
			if first, seen := shown[ways]; seen {
				holds[first].Alike = append(holds[first].Alike, r)
				continue
			}
			shown[ways] = len(holds)
		}
		hold.offerHook(p)
		holds = append(holds, hold)
	}
	return holds, needs
}

// askedInstead returns, for each deny rule, the commands that an ask rule spells out and so takes from it.
func askedInstead(p *engine.Policy) map[*settings.Rule][]spelling {
	asked := map[*settings.Rule][]spelling{}
	for _, r := range Live(p) {
		command, denies := outrankedBy(p, r)
		for _, deny := range denies {
			asked[deny] = append(asked[deny], spelling{code: "exactAsk", call: scenario.Bash(command), tighter: rule.Format(tool.Bash, command)})
		}
	}
	return asked
}

// outrankedBy returns the command that an ask rule spells out, and the deny rules that lose it to that rule.
func outrankedBy(p *engine.Policy, ask *settings.Rule) (command string, denies []*settings.Rule) {
	if ask.List != scenario.Ask || !isCommandRule(ask) || ask.Form == rule.Wildcard {
		return "", nil
	}
	command = strings.TrimSuffix(ask.Content, ":*")
	return command, outranked(p.Decide(scenario.Bash(command), nil))
}

// outranked returns the deny rules that match a call, but yield to an exact ask rule.
func outranked(result *engine.Result) (denies []*settings.Rule) {
	for _, step := range result.Steps {
		if step.Reason == engine.DenyOutranked {
			denies = append(denies, step.Rule)
		}
	}
	return denies
}

// admit records a spelling, and reports whether its result makes it a gap. The classifier may let a call run, so that is one.
func (h *Hold) admit(p *engine.Policy, other spelling, result *engine.Result) bool {
	gap := Gap{note("gap." + other.code), other.call, result}
	if v := Verdict(result); v == scenario.Deny || v == scenario.Unknown || v == scenario.Ask && other.roundabout {
		h.Stopped = append(h.Stopped, gap)
		return false
	}
	h.Gaps = append(h.Gaps, gap)
	for i := len(h.Gaps) - 1; i > 0 && firmness(h.Gaps[i-1].Result) > firmness(result); i-- {
		h.Gaps[i-1], h.Gaps[i] = h.Gaps[i], h.Gaps[i-1]
	}
	h.tighten(p, other)
	return true
}

// companionScope returns the file in which a rule's companions go: its own, if advice may change that.
func companionScope(p *engine.Policy, r *settings.Rule) scenario.Scope {
	if editable(p, r.File.Scope) {
		return r.File.Scope
	}
	return scenario.Project
}

func (h *Hold) tighten(p *engine.Policy, gap spelling) {
	if gap.tighter == "" || !matches(p, respelled(h.Rule, gap.tighter), gap.call) {
		if h.Limit = note("limit.sandbox"); gap.code == "script" {
			h.Limit = note("limit.script")
		} else if p.Disk.Windows {
			h.Limit = note("limit.windows")
		}
		return
	}
	if !takesEdits(p, companionScope(p, h.Rule)) || managedOnly(p) && companionScope(p, h.Rule) != scenario.Managed {
		return
	}
	e := adding(companionScope(p, h.Rule), scenario.Deny, gap.tighter)
	if !slices.ContainsFunc(h.Tighter.Edits, func(other Edit) bool { return other.New[0] == e.New[0] }) {
		h.Tighter = Fix{Note: note("fix.tighter"), Edits: append(h.Tighter.Edits, e)}
	}
}
