package survey

import (
	_ "embed"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// familiarCalls holds the calls that a newcomer knows best, the most telling first. A line "= ECOSYSTEM EFFECT"
// is about those below it. The ecosystem "any" suits every team, a shell's name suits those who use it, and "tools"
// those whose rules name the program. Each language starts with a source file.
//
//go:embed tour.txt
var familiarCalls string

// sight is a call that a tour could stop at.
type sight struct {
	*engine.Result
	// effect is empty if it is not known.
	effect catalogue.Effect
	// familiar is true for one of familiarCalls or of the team's own scripts, and general if it says nothing of the stack.
	familiar, general bool
	// rule is the rule that has its way with the call, or nil. A call that runs anyway owes nothing to an allow rule.
	rule *settings.Rule
	// about is the rule that a gap gets past, or that a dead rule was meant to be.
	about *settings.Rule
}

func (s *sight) verdict() scenario.Decision { return advise.Verdict(s.Result) }

func (s *sight) reason() engine.Reason { return s.Steps[s.Cause].Reason }

func (s *sight) by(list scenario.Decision) bool { return s.rule != nil && s.rule.List == list }

func (s *sight) isCommand() bool { return isShellTool(s.Call.Tool) }

// kind is the call's program, or else its tool.
func (s *sight) kind() string {
	if s.isCommand() {
		return catalogue.Program(rule.FirstWord(s.Call.Subject()))
	}
	return s.Call.Tool
}

func isShellTool(name string) bool { return tool.Named(name).Subject == tool.Named(tool.Bash).Subject }

// scout gathers the sights of one policy.
type scout struct {
	policy, ruleless *engine.Policy
	findings         []advise.Finding
	rules            []*settings.Rule
	stack            stack
	sights           []*sight
	seen             map[[2]string]*sight
}

// maxScouted bounds the rules of each list that calls are made for.
const maxScouted = 200

func scouted(p *engine.Policy) *scout {
	s := &scout{policy: p, ruleless: p.Only(), findings: advise.CheckUp(p), seen: map[[2]string]*sight{}}
	listed := map[scenario.Decision]int{}
	for _, r := range advise.Live(p) {
		if listed[r.List]++; listed[r.List] <= maxScouted {
			s.rules = append(s.rules, r)
		}
	}
	s.stack = stackOf(p, s.rules)
	s.addFamiliar()
	s.addCatalogue()
	s.addOwnCalls()
	return s
}

func (s *scout) addFamiliar() {
	var ecosystem, effect string
	for line := range strings.Lines(familiarCalls) {
		line = strings.TrimSpace(line)
		if heading, found := strings.CutPrefix(line, "= "); found || line == "" {
			ecosystem, effect, _ = strings.Cut(heading, " ")
			continue
		}
		call, general := scenario.ReadCall(line), ecosystem == "any" || ecosystem == s.stack.shell
		suits := general || ecosystem == s.stack.language
		if isShellTool(call.Tool) {
			own, named := s.stack.spelt(call.Subject())
			call = own
			// One rule for `python3` does not make a Python project, but it does let Python run.
			inUse := suits || ecosystem == "tools" || s.stack.votes[ecosystem] > 1 || effect == string(catalogue.RunsAnyCode)
			suits = general || named && inUse
		}
		if suits {
			added := s.add(call, catalogue.Effect(effect))
			added.familiar, added.general = true, general
		}
	}
}

// addCatalogue adds the commands of the programs that the rules name, and what other tools can do harm with.
func (s *scout) addCatalogue() {
	entries := catalogue.All()
	if s.stack.shell == tool.PowerShell {
		entries = slices.Concat(entries, catalogue.PowerShell())
	}
	for _, e := range entries {
		switch {
		case e.Effect == catalogue.RunsAnyCode || e.Launcher: // these have stand-ins for the code
		case isShellTool(e.Call.Tool):
			if call, named := s.stack.spelt(e.Call.Subject()); named && call.Tool == e.Call.Tool {
				s.add(call, e.Effect)
			}
		case e.Effect.Harmful() || tool.IsMCP(e.Call.Tool):
			s.add(e.Call, e.Effect)
		}
	}
}

// addOwnCalls makes a call for each sound rule that has none yet.
func (s *scout) addOwnCalls() {
	skipped := map[*settings.Rule]bool{}
	for _, other := range s.sights {
		skipped[other.rule] = true
	}
	for _, f := range s.findings {
		skipped[f.Rule] = skipped[f.Rule] || f.Meant != nil || f.Severity == advise.Error
	}
	for _, r := range s.rules {
		if skipped[r] {
			continue
		}
		if call, effect, natural := ownCall(s.policy, r); natural {
			added := s.add(call, effect)
			added.familiar = added.familiar || effect == catalogue.Everyday
		}
	}
}

// add decides a call once. One whose verdict is not known, even with hooks left aside, is no sight.
func (s *scout) add(call scenario.Call, effect catalogue.Effect) *sight {
	key := [2]string{call.Tool, call.Subject()}
	if s.seen[key] != nil {
		return s.seen[key]
	}
	found := &sight{Result: s.policy.Decide(call, nil), effect: effect}
	s.seen[key] = found
	if found.verdict() == scenario.Unknown {
		return found
	}
	s.sights = append(s.sights, found)
	if r := decidingRule(found.Result); r != nil && r.List == found.Steps[found.Cause].Effect {
		found.rule = r
	}
	// That a rule against reading a file also stops changes to it is too fine a point.
	incidental := found.rule != nil && found.rule.Tool == tool.Read && tool.Named(call.Tool).Class == tool.Edits
	if incidental || found.by(scenario.Allow) && s.ruleless.Decide(call, nil).Decision() == scenario.Allow {
		found.rule = nil
	}
	return found
}
