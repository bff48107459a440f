package advise

import (
	"cmp"
	"slices"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/internal/order"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// Severity says how much a finding matters.
type Severity uint8

// The severities.
const (
	// Hint is clutter: the file does what it seems to.
	Hint Severity = iota
	// Warning means that something does more, or less, than it seems to.
	Warning
	// Error means that a protection does not hold, or a file does not load.
	Error
)

func (s Severity) String() string { return [...]string{"hint", "warning", "error"}[s] }

// Finding is one result of the check-up. Findings with a code from package settings are the file's
// own Problems.
type Finding struct {
	Note
	Severity Severity
	// Cost is that of the Problem, if the finding is one.
	Cost   settings.Cost
	Source *settings.Source
	Span   span.Span
	// Rule is the rule that the finding is about, and Related the one that covers it. Either may be nil.
	Rule, Related *settings.Rule
	// Meant holds the rules or the key that Fix writes in place of what is there.
	Meant []string
	// Fix has no edits if there is nothing to offer.
	Fix Fix
	// Tidy is true when Fix is a removal that cannot change any decision, whatever other files say.
	Tidy bool
}

type checkUp struct {
	mender
	memo     *Memo
	known    map[*settings.Rule]*facts
	findings []*Finding
	// reported marks the rules that have their one finding.
	reported map[*settings.Rule]bool
}

// CheckUp examines every settings file, and returns the findings by file and place.
func CheckUp(p *engine.Policy) []Finding { return new(Memo).CheckUp(p) }

// CheckUp gives what the function of that name does, and sooner if the policy is like the last one.
func (m *Memo) CheckUp(p *engine.Policy) []Finding {
	c := &checkUp{mender: newMender(p), memo: m, known: m.recall(p), reported: map[*settings.Rule]bool{}}
	for _, source := range p.Sources {
		c.checkFile(source)
	}
	rules := slices.DeleteFunc(Live(p), func(r *settings.Rule) bool { return c.reported[r] })
	broad := overbroadKnowing(p, rules, c.known)
	for _, r := range rules {
		if n, isBroad := broad[r]; isBroad {
			c.report(r, Finding{Note: n, Severity: Warning})
		}
	}
	c.checkCovers(rules)
	c.checkOtherShell(Live(p))
	c.checkBashHooks()
	order.Stable(c.findings, func(a, b *Finding) int {
		return cmp.Or(slices.Index(p.Sources, a.Source)-slices.Index(p.Sources, b.Source), a.Span.Start-b.Span.Start, int(b.Severity)-int(a.Severity))
	})
	sorted := make([]Finding, len(c.findings))
	for i, f := range c.findings {
		sorted[i] = *f
	}
	return sorted
}

func (c *checkUp) add(f Finding) {
	if !editable(c.Policy, f.Source.Scope) {
		f.Fix, f.Tidy = Fix{}, false
	}
	c.findings = append(c.findings, &f)
}

func (c *checkUp) report(r *settings.Rule, f Finding) {
	f.Rule, f.Source, f.Span = r, c.Sources.In(r.File.Scope), r.Span
	if f.Tidy {
		f.Fix = removal(r)
	}
	c.reported[r] = true
	c.add(f)
}

func removal(r *settings.Rule) Fix { return Fix{Note: note("fix.remove"), Edits: []Edit{replacing(r)}} }

// Removal returns the fix that takes a rule, which may be nil, out of its file. It has no edits if advice may not.
func Removal(p *engine.Policy, r *settings.Rule) Fix {
	if r == nil || !editable(p, r.File.Scope) {
		return Fix{}
	}
	return removal(r)
}

func removalIfAllow(r *settings.Rule) Fix {
	if r.List != scenario.Allow {
		return Fix{}
	}
	return removal(r)
}

func (c *checkUp) checkFile(source *settings.Source) {
	skipped := map[int]*settings.Rule{}
	for _, r := range source.Rules {
		if r.Skipped {
			skipped[r.Span.Start] = r
		}
	}
	var repair Fix
	if editable(c.Policy, source.Scope) {
		repair = repairOf(source)
	}
	for _, problem := range source.Problems {
		f := Finding{Note: Note{problem.Code, problem.Args}, Severity: Error, Cost: problem.Cost, Source: source, Span: problem.Span, Fix: repair}
		if r := skipped[problem.Span.Start]; r != nil {
			c.reportSkipped(r, problem.Code)
			continue
		}
		if source.Loaded && repair.Edits == nil {
			f.Severity = Warning
		}
		c.add(f)
	}
	c.checkKeys(source)
	for i, h := range source.Handlers {
		if hook.NeverMatches(h.Matcher) && opensGroup(source.Handlers, i) {
			c.add(Finding{Note: note("matcher", h.Matcher), Severity: Error, Source: source, Span: h.MatcherSpan})
		}
	}
	excepts := slices.ContainsFunc(source.Rules, isException)
	for _, r := range source.Rules {
		switch known := c.known[r]; {
		case r.Skipped:
		case known.first != r && (!excepts || !isPathRule(r)):
			c.report(r, Finding{Note: note("duplicate"), Related: known.first, Tidy: true})
		case !known.sound:
			c.checkRule(r)
			known.sound = !c.reported[r]
		}
	}
}

// opensGroup reports whether a handler is the first under its matcher.
func opensGroup(handlers []*settings.Handler, i int) bool {
	return i == 0 || handlers[i-1].MatcherSpan != handlers[i].MatcherSpan
}

// repairOf returns the fix for a file that is not valid JSON or lacks its wrapper, if there is one.
func repairOf(source *settings.Source) Fix {
	if len(source.Problems) == 0 || source.Setting("permissions") != nil {
		return Fix{}
	}
	repaired, fixes := settings.Repair(source.Text)
	if len(fixes) == 0 {
		return Fix{}
	}
	return Fix{Note: note("fix.repairFile"), Edits: []Edit{{Scope: source.Scope, At: span.Span{End: len(source.Text)}, New: []string{repaired}}}}
}
