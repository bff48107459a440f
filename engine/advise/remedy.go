package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Remedy is the answer to "make this call run", "ask" or "be blocked".
type Remedy struct {
	// Fixes each give the call the wanted verdict. The narrowest comes first. None adds an allow rule
	// that lets something else run that is harmful.
	Fixes []Fix
	// Withheld holds the harmful calls for whose sake a fix is not among them.
	Withheld []Sample
	// Stuck, when there are no fixes, says why no rule can help, and Attempt is the nearest that rules get.
	Stuck   Note
	Attempt *engine.Result
	// Modes lists, when there are no fixes, the modes in which the call has the wanted verdict as it is.
	Modes []scenario.Mode
	// Rewrites, when there are no fixes, each let other calls run that do the same job.
	Rewrites []Fix
}

type remedy struct {
	*engine.Policy
	call     scenario.Call
	want     scenario.Decision
	outcomes hook.Outcomes
}

// Remedies finds the edits that give a call the wanted verdict: Allow, Ask or Deny. Where a hook's
// outcome is not known, they give it the provisional one. It finds nothing if the call has that verdict.
func Remedies(p *engine.Policy, call scenario.Call, want scenario.Decision, outcomes hook.Outcomes) Remedy {
	m := remedy{p, call, want, outcomes}
	if m.works(nil) {
		return Remedy{}
	}
	answer := m.byRules(m.lift())
	if answer.Fixes != nil {
		return Remedy{Fixes: slices.Concat(m.exactAsk(), answer.Fixes), Withheld: answer.Withheld}
	}
	if answer.Stuck.Code == "" {
		answer.Stuck = m.stuck(answer.Attempt)
	}
	for _, mode := range scenario.Modes() {
		if Verdict(p.InMode(mode).Decide(call, outcomes)) == want {
			answer.Modes = append(answer.Modes, mode)
		}
	}
	answer.Rewrites = m.rewrites()
	return answer
}

// Proposal is a set of allow rules that together let one call run.
type Proposal struct {
	Rules []string
	// Wide is true if the rules are for calls like it too.
	Wide bool
}

// Propose drafts allow rules for a call, the narrowest first. The engine has confirmed each set, and
// [ReachOf] finds nothing harmful in it; the call itself may be harmful all the same. There are none if
// the call runs already, or if a deny or ask rule is in its way.
func Propose(p *engine.Policy, call scenario.Call, outcomes hook.Outcomes) (proposals []Proposal) {
	m := remedy{p, call, scenario.Allow, outcomes}
	if result := p.Decide(call, outcomes); Verdict(result) != scenario.Allow {
		for _, fix := range m.byRules(lifting{result: result}).Fixes {
			proposals = append(proposals, Proposal{fix.added(), fix.wide})
		}
	}
	return proposals
}

// byRules adds rules, in the first file where any help, to what has been lifted.
func (m remedy) byRules(lifted lifting) Remedy {
	if Verdict(lifted.result) == m.want {
		return Remedy{Fixes: []Fix{m.fix(lifted, lifted.edits)}}
	}
	answer := Remedy{Attempt: lifted.result}
	for _, scope := range m.scopes() {
		for _, draft := range m.drafts(lifted.result, scope) {
			m.try(&answer, lifted, draft, scope)
		}
		if answer.Fixes != nil || answer.Withheld != nil {
			break
		}
	}
	return answer
}

// try adds a draft to the answer, as a fix or as the reason why it is none.
func (m remedy) try(answer *Remedy, lifted lifting, d draft, scope scenario.Scope) {
	if d.rules == nil || slices.ContainsFunc(answer.Fixes, func(f Fix) bool { return f.wide == d.wide }) {
		return
	}
	edits := slices.Clone(lifted.edits)
	for _, text := range d.rules {
		edits = append(edits, adding(scope, m.want, text))
	}
	attempt := m.decide(edits)
	if Verdict(lifted.result) == scenario.Deny && outranked(attempt) != nil {
		return // a deny rule that cannot be edited is not ours to get around
	}
	if liftedProtection(attempt) != nil {
		return // nor is a protected path
	}
	if Verdict(attempt) != m.want {
		answer.Attempt = attempt
		return
	}
	fix := m.fix(lifted, m.leanest(edits, len(lifted.edits)))
	fix.wide = d.wide
	added := fix.added()
	var harmful []Sample
	if m.want == scenario.Allow {
		harmful = harmOf(m.Policy, added...)
	}
	if !d.wide {
		harmful = slices.DeleteFunc(harmful, m.isTheCall(lifted.result))
	}
	switch {
	case slices.ContainsFunc(answer.Fixes, func(f Fix) bool { return slices.Equal(f.added(), added) }):
	case len(harmful) > 0:
		if answer.Withheld == nil || answer.Fixes != nil {
			answer.Withheld, answer.Stuck = harmful, note("stuck.harmful")
		}
	case slices.ContainsFunc(added, func(text string) bool { return pathTool(rule.Parse(text).Tool) != "" }) && m.restsOnAssumedFolders(fix.Edits):
		answer.Stuck = note("stuck.folders")
	default:
		answer.Fixes = append(answer.Fixes, fix)
	}
}

// isTheCall tells the samples that are about a very file that the call names: a rule for that file
// grants no more than was asked for.
func (m remedy) isTheCall(result *engine.Result) func(Sample) bool {
	return func(s Sample) bool {
		file := m.Disk.Abs(s.Call.Subject())
		return pathTool(s.Call.Tool) != "" && tool.Named(s.Call.Tool).Class != tool.Searches &&
			slices.ContainsFunc(result.Steps, func(step engine.Step) bool { return slices.Contains(step.Args, file) })
	}
}

// fix names some edits, of which the first are the lifted ones.
func (m remedy) fix(lifted lifting, edits []Edit) Fix {
	fix := Fix{Edits: edits, Loosens: lifted.edits != nil, Does: slices.Clone(lifted.does), Frees: lifted.frees}
	for _, text := range (Fix{Edits: edits[len(lifted.edits):]}).added() {
		fix.Does = append(fix.Does, addition(m.want, text))
	}
	fix.Note = fix.Does[0]
	return fix
}

// addition says in words what a new rule does.
func addition(list scenario.Decision, text string) Note {
	r := rule.Parse(text)
	kind, what := "named", r.Content
	switch folder, isFolder := strings.CutSuffix(r.Content, "**"); {
	case r.Form == rule.WholeTool:
		kind, what = "tool", r.Tool
	case takesCommands(r.Tool) && r.Form == rule.Exact:
		kind = "command"
	case takesCommands(r.Tool):
		kind, what = "prefix", r.Content[:len(r.Content)-len(" *")]
	case r.Tool == tool.WebFetch:
		kind, what = "domain", strings.TrimPrefix(r.Content, "domain:")
	case pathTool(r.Tool) != "":
		if kind, what = strings.ToLower(r.Tool), strings.TrimPrefix(folder, "/"); isFolder {
			kind += "All"
		}
	}
	return note("does."+string(list)+"."+kind, what)
}

func (m remedy) decide(edits []Edit) *engine.Result {
	return m.Policy.With(Fix{Edits: edits}.Apply(m.Scenario)).WithSkillsOf(m.Policy).Decide(m.call, m.outcomes)
}

func (m remedy) works(edits []Edit) bool { return Verdict(m.decide(edits)) == m.want }

// leanest drops, from the end, the added rules that the verdict does not need.
func (m remedy) leanest(edits []Edit, keep int) []Edit {
	for i := len(edits) - 1; i >= keep && len(edits) > keep+1; i-- {
		if fewer := slices.Delete(slices.Clone(edits), i, i+1); m.works(fewer) {
			edits = fewer
		}
	}
	return edits
}

// scopes lists the files to try: an allow rule is personal and a restriction is for the team, but a
// file that is there beats a new one.
func (m remedy) scopes() []scenario.Scope {
	if editsManaged(m.Policy) && takesEdits(m.Policy, scenario.Managed) {
		return []scenario.Scope{scenario.Managed}
	}
	first, second := scenario.Project, scenario.Local
	if m.want == scenario.Allow {
		first, second = second, first
	}
	if m.Sources.In(first) == nil && m.Sources.In(second) != nil {
		first, second = second, first
	}
	return slices.DeleteFunc([]scenario.Scope{first, second, scenario.User}, func(scope scenario.Scope) bool { return !takesEdits(m.Policy, scope) })
}

func (m remedy) stuck(attempt *engine.Result) Note {
	switch step := attempt.Steps[attempt.Cause]; {
	case step.Rule != nil && !editable(m.Policy, step.Rule.File.Scope) && Strictness(step.Rule.List) > Strictness(m.want):
		// A skill's rules have the level of a flag's, so the flag is told by its scope.
		if file := step.Rule.File; file.Level == scenario.Managed || file.Scope == scenario.CommandLine {
			return note("stuck."+string(file.Level), step.Rule.Text)
		}
		return note("stuck.otherFile", step.Rule.Text, string(step.Rule.File.Scope))
	case step.Hook != nil:
		return note("stuck.hook")
	case step.Reason == engine.ProtectedPath:
		return note("stuck.protected")
	case isCriticalRemoval(step), step.Effect == scenario.Deny && step.IsSafetyCheck() && m.call.Tool == tool.PowerShell:
		return note("stuck.critical")
	case step.Effect == scenario.Unknown:
		return note("stuck.unknown")
	case managedOnly(m.Policy) && !editsManaged(m.Policy):
		return note("stuck.overruled")
	case m.want == scenario.Allow && slices.ContainsFunc(attempt.Steps, func(s engine.Step) bool { return s.Reason == engine.BroadRuleIgnored }):
		return note("stuck.ignored", string(m.Mode))
	case m.want == scenario.Allow && step.Stage == engine.StageGuards && takesCommands(m.call.Tool):
		return note("stuck.line")
	}
	return note("stuck.mode", string(m.Mode))
}
