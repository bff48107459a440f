package advise

import (
	"path"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Suggestion shows what a rule does with a call that it decides, and with a like one that it does not.
type Suggestion struct {
	Rule *settings.Rule
	// Miss is nil if the rule has no edge to show.
	Match, Miss *engine.Result
}

// MaxSuggestions bounds the rules that get calls.
const MaxSuggestions = 200

// Suggest makes up calls for the rules that matter, deny rules first, then ask, then allow. A rule
// matters if it is the cause of a verdict that would be another without any rule. More is true if it
// stopped at MaxSuggestions. Hooks are left aside.
func Suggest(p *engine.Policy) (suggestions []Suggestion, more bool) {
	rules := live(p)
	slices.SortStableFunc(rules, func(a, b *settings.Rule) int { return strictness(b.List) - strictness(a.List) })
	taken := map[string]bool{}
	for _, r := range rules {
		call, works := Example(p, r)
		if !works || strings.ContainsAny(call.Tool, `:./\ `) { // a rule such as Read:.env names no tool
			continue
		}
		match := p.Decide(call, nil)
		if !decides(match, r) || r.List == scenario.Allow && p.Only().Decide(call, nil).Decision() == scenario.Allow {
			continue
		}
		if more = len(suggestions) == MaxSuggestions; more {
			break
		}
		suggestions = append(suggestions, Suggestion{Rule: r, Match: match})
		taken[callKey(call)] = true
	}
	for i := range suggestions {
		suggestions[i].findMiss(p, taken, i)
	}
	return suggestions, more
}

func callKey(call scenario.Call) string { return call.Tool + " " + call.Subject() }

// decides reports whether the rule is the first of its list to match, and that list has its way.
func decides(result *engine.Result, r *settings.Rule) bool {
	at := slices.IndexFunc(result.Steps, func(s engine.Step) bool { return s.Rule != nil && s.Effect != "" })
	cause := result.Steps[result.Cause]
	return cause.Rule == r || at >= 0 && result.Steps[at].Rule == r && Verdict(result) == r.List
}

// findMiss prefers a call with another verdict than the match. Turn varies the kind from rule to rule.
func (s *Suggestion) findMiss(p *engine.Policy, taken map[string]bool, turn int) {
	for _, call := range neighbours(p, s.Rule, s.Match.Call, turn) {
		result := p.Decide(call, nil)
		if taken[callKey(call)] || decides(result, s.Rule) || Verdict(result) == scenario.Unknown {
			continue
		}
		if differs := Verdict(result) != Verdict(s.Match); differs || s.Miss == nil {
			if s.Miss = result; differs {
				break
			}
		}
	}
	if s.Miss != nil {
		taken[callKey(s.Miss.Call)] = true
	}
}

// neighbours lists calls that look like the one that a rule matches, the most telling first.
func neighbours(p *engine.Policy, r *settings.Rule, match scenario.Call, turn int) []scenario.Call {
	var calls []scenario.Call
	if r.List != scenario.Allow {
		for _, other := range spellings(p, r) {
			if !other.roundabout {
				calls = append(calls, other.call)
			}
		}
	}
	for _, subject := range nearSubjects(r, match, turn) {
		calls = append(calls, scenario.NewCall(match.Tool, subject))
	}
	switch {
	case r.IsMCP():
		server := tool.Server(match.Tool)
		calls = append(calls, scenario.NewCall(match.Tool+"_all", ""), scenario.NewCall("mcp__"+server+"2__"+filler, ""))
	case r.Tool == tool.Edit:
		calls = append(calls, scenario.NewCall(tool.Read, match.Subject()))
	}
	return calls
}

func nearSubjects(r *settings.Rule, match scenario.Call, turn int) []string {
	subject := match.Subject()
	switch {
	case isCommandRule(r):
		tails := []string{subject + " && rm -rf build", "DEBUG=1 " + subject, subject + " > out.log", "sudo " + subject}
		shorter := subject[:max(strings.LastIndexByte(subject, ' '), 0)]
		return slices.Concat([]string{subject + " --verbose"}, tails[turn%len(tails):], tails,
			[]string{strings.TrimSpace(shorter + " other"), "echo " + subject})
	case r.Tool == tool.Bash:
		return []string{"rm -rf ~"}
	case pathTool(r.Tool) != "":
		name := path.Base(subject)
		return []string{subject + ".bak", path.Join(subject, "../..", name), "vendor/" + name, ".git/config", "README.md"}
	case r.Tool == tool.WebFetch:
		return []string{strings.Replace(subject, "://", "://docs.", 1), "https://example.org"}
	case subject != "":
		return []string{subject + "-other"}
	}
	return nil
}
