package survey

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/internal/order"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// Direction says which way a change goes.
type Direction string

// The directions. What cannot be shown to loosen nothing, such as an edit to a guard's script, is Loosened.
const (
	Loosened  Direction = "loosened"
	Tightened Direction = "tightened"
	Neutral   Direction = "neutral"
)

// Directions lists them in the order in which a reviewer wants them.
func Directions() []Direction { return []Direction{Loosened, Tightened, Neutral} }

// Difference is what a change to a set-up does.
type Difference struct {
	// Changes holds the loosened ones first, and among those the gravest.
	Changes []Change
	// Limits, Tried and Needs are as in a Report. Keys that start with advise.PinnedMark are for the earlier side's files.
	Limits []advise.Note
	Tried  int
	Needs  []hook.Run
}

// Change is one thing that differs, with the calls that get another verdict for it, the gravest first.
type Change struct {
	advise.Note
	Direction Direction
	// Item is set if the change is to one.
	Item   *Item
	Shifts []Shift
}

// Shift is a call whose verdict changes, in the first mode where it does. Its Effect is empty for a made-up call.
type Shift struct {
	advise.Sample
	Before, After *engine.Result
}

// Loosens reports whether anything is loosened.
func (d *Difference) Loosens() bool { return len(d.Changes) > 0 && d.Changes[0].Direction == Loosened }

// side is one of the two set-ups.
type side struct {
	*engine.Policy
	judge *judge
	rules []*settings.Rule
	has   map[string]bool
	items []Item
}

func newSide(p *engine.Policy, outcomes hook.Outcomes, mark string) *side {
	s := &side{Policy: p, judge: newJudge(p, outcomes, mark), rules: advise.Live(p), has: map[string]bool{}}
	for _, r := range s.rules {
		s.has[ruleKey(r)] = true
	}
	s.items = takeInventory(p, s.judge)
	return s
}

// ruleKey tells rules apart. One leading slash starts at another folder in the user's file.
func ruleKey(r *settings.Rule) string {
	if strings.HasPrefix(r.Content, "/") {
		return string(r.List) + r.Text + string(r.File.Level)
	}
	return string(r.List) + r.Text
}

type differ struct {
	Difference
	before, after *side
	proves        func(was, is Item) bool
}

// Diff finds what changes between two set-ups that have the same folders: verdicts in every mode, on the
// catalogue and on calls made from what differs, and all that needs no tool call.
//
// proves is [OnlyBlocksMore], or nil where its code would be too large a download. With nil, any edit to a guard could loosen.
func Diff(before, after *engine.Policy, outcomes hook.Outcomes, proves func(was, is Item) bool) *Difference {
	d := &differ{before: newSide(before, outcomes, advise.EarlierMark(before.Scenario, after.Scenario)), after: newSide(after, outcomes, ""), proves: proves}
	calls := d.calls()
	d.Tried = len(calls.samples)
	for _, sample := range calls.samples {
		d.compare(sample, d.sharedModes(), before, after, advise.Note{})
	}
	d.compareSkills()
	d.compareAgents(calls.samples)
	for _, s := range [...]*side{d.before, d.after} {
		s.items, d.Needs = takeInventory(s.Policy, s.judge), append(d.Needs, s.judge.needs...)
	}
	d.compareFiles()
	d.compareStart()
	d.compareSwitches()
	d.compareItems()
	d.Limits, _ = limitsOf(after, d.after.judge, d.after.items)
	d.arrange()
	return &d.Difference
}

// calls returns the realistic calls first, and then those that are made up.
func (d *differ) calls() (calls callSet) {
	calls.addCatalogue(d.after.Policy, slices.Concat(d.before.rules, d.after.rules))
	for _, pair := range [...][2]*side{{d.before, d.after}, {d.after, d.before}} {
		own, other := pair[0], pair[1]
		// With an exception among them, the order of path rules counts.
		ordered := slices.ContainsFunc(own.rules, func(r *settings.Rule) bool { return strings.HasPrefix(r.Content, "!") })
		changed := slices.DeleteFunc(slices.Clone(own.rules), func(r *settings.Rule) bool {
			return other.has[ruleKey(r)] && (!ordered || !tool.Named(r.Tool).TakesPath())
		})
		calls.add(advise.Trials(own.Policy, changed)...)
		for _, r := range changed {
			witnesses := advise.Witnesses(own.Policy, r)
			if calls.addCalls(witnesses...); len(witnesses) == 0 && !other.has[ruleKey(r)] {
				d.record(Neutral, say(choose(own == d.before, "rule.gone", "rule.new"), r.Text))
			}
		}
		for _, item := range own.items {
			if decides(item.Name) && !slices.ContainsFunc(other.items, item.equals) {
				calls.addLiterals(item.Detail + "\n" + item.code)
			}
		}
	}
	return calls
}

// sharedModes lists the modes that mean the same on both sides. compareSwitches reports on the others.
func (d *differ) sharedModes() []scenario.Mode {
	was, is := d.before.Sources, d.after.Sources
	return slices.DeleteFunc(scenario.Modes(), func(mode scenario.Mode) bool {
		return was.Disables(mode) || is.Disables(mode) || mode == scenario.Plan && was.ClassifiesPlans() != is.ClassifiesPlans()
	})
}

// compare files a call under the first mode in which it is loosened, or else tightened. A note takes the
// blame for a loosening, and then a tightening is passed over.
func (d *differ) compare(sample advise.Sample, modes []scenario.Mode, before, after *engine.Policy, blamed advise.Note) {
	var tightened *Shift
	for _, mode := range modes {
		s := Shift{sample, d.before.judge.decide(before.InMode(mode), sample.Call), d.after.judge.decide(after.InMode(mode), sample.Call)}
		switch by := advise.Strictness(Verdict(s.After)) - advise.Strictness(Verdict(s.Before)); {
		case s.Before.Mode != s.After.Mode && blamed.Code == "", s.Before.Needs != nil, s.After.Needs != nil:
		// An ask rule gets a prompt for a call that the classifier would not take.
		case s.Before.Steps[s.Before.Deciding].Reason == engine.ClassifierSkipped && Verdict(s.After) == scenario.Ask:
		case by < 0:
			if blamed.Code == "" {
				blamed = d.blame(Loosened, s.Before, s.After, d.before, d.after)
			}
			d.record(Loosened, blamed, s)
			return
		case by > 0:
			tightened = cmp.Or(tightened, &s)
		}
	}
	if tightened != nil && blamed.Code == "" {
		d.record(Tightened, d.blame(Tightened, tightened.After, tightened.Before, d.after, d.before), *tightened)
	}
}

// blame names what the stricter side has that the laxer lacks, or the other way round.
func (d *differ) blame(direction Direction, strict, lax *engine.Result, stricter, laxer *side) advise.Note {
	key, stopper, approver := string(direction)+".", decidingRule(strict), decidingRule(lax)
	switch stoppedBy, approvedBy := strict.Steps[strict.Cause].Hook, lax.Steps[lax.Cause].Hook; {
	case stopper != nil && stopper.List != scenario.Allow && !laxer.has[ruleKey(stopper)]:
		return say(key+string(stopper.List), stopper.Text)
	case stoppedBy != nil:
		return say(key+"hookStops", hook.Label(stoppedBy.Handler))
	case approvedBy != nil:
		return say(key+"hookApproves", hook.Label(approvedBy.Handler))
	case approver != nil && !stricter.has[ruleKey(approver)]:
		return say(key+string(approver.List), approver.Text)
	case stopper != nil && stopper.List != scenario.Allow:
		return say(key+"reach", stopper.Text)
	case lax.Steps[lax.Cause].Reason == engine.SandboxAllows:
		return say(key + "sandbox")
	}
	return say(key + "other")
}

func (d *differ) record(direction Direction, n advise.Note, shifts ...Shift) {
	at := slices.IndexFunc(d.Changes, func(c Change) bool { return c.Code == n.Code && slices.Equal(c.Args, n.Args) })
	if at < 0 {
		at, d.Changes = len(d.Changes), append(d.Changes, Change{Note: n, Direction: direction})
	}
	d.Changes[at].Shifts = append(d.Changes[at].Shifts, shifts...)
}

// arrange puts the gravest first, and keeps a made-up call only where no realistic one shows the change.
func (d *differ) arrange() {
	for i := range d.Changes {
		c := &d.Changes[i]
		order.Stable(c.Shifts, func(a, b Shift) int { return gravity(a.Effect) - gravity(b.Effect) })
		if at := slices.IndexFunc(c.Shifts, func(s Shift) bool { return s.Effect == "" }); at >= 0 && !strings.Contains(c.Code, ".hook") {
			c.Shifts = c.Shifts[:max(at, 1)]
		}
	}
	weight := func(c Change) int {
		if c.Shifts == nil {
			return -1
		}
		return gravity(cmp.Or(c.Shifts[0].Effect, catalogue.Everyday))
	}
	order.Stable(d.Changes, func(a, b Change) int {
		return cmp.Or(slices.Index(Directions(), a.Direction)-slices.Index(Directions(), b.Direction), weight(a)-weight(b))
	})
}

// Going returns the changes that go in one direction.
func (d *Difference) Going(direction Direction) []Change {
	return slices.DeleteFunc(slices.Clone(d.Changes), func(c Change) bool { return c.Direction != direction })
}

// Telling returns at most some of a change's calls: the first of each effect before a second of any.
func (c Change) Telling(most int) []Shift {
	var first, others []Shift
	for i, s := range c.Shifts {
		if i == 0 || s.Effect != c.Shifts[i-1].Effect && s.Effect.Harmful() {
			first = append(first, s)
		} else {
			others = append(others, s)
		}
	}
	return append(first, others...)[:min(most, len(c.Shifts))]
}
