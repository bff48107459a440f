package main

import (
	"cmp"
	"flag"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/survey"
	"permplay/engine/wording"
)

func diffCommand(p *process, flags *flag.FlagSet) func([]string) error {
	output, scope := defineSurveyFlags(flags), scopeFlag(flags)
	folder := flags.String("dir", "", "read a revision at this `FOLDER` alone (default: the other operand's folder or else this one, and each set-up below it)")
	return func(operands []string) error {
		page, err := output.page()
		if err != nil {
			return err
		} else if len(operands) != 2 {
			return misuse("name the old and the new set-up: each a settings file, a folder or a git revision")
		}
		at := cmp.Or(*folder, ".")
		sides, err := p.locateSides(operands, at)
		if err != nil {
			return err
		}
		if *folder == "" {
			sides[0], sides[1] = sides[0].beside(sides[1]), sides[1].beside(sides[0])
		}
		found, err := p.readSides(sides, at, *scope)
		if err != nil {
			return err
		}
		words, err := loadWords()
		if err != nil {
			return err
		}
		c := comparison{Catalogue: words, before: found[0].Scenario, after: found[1].Scenario, flags: output, quote: wording.Discreet(found[1].Scenario)}
		if c.Difference = compare(found); *folder == "" {
			below, err := p.loosenedBelow(sides)
			if err != nil {
				return err
			}
			c.Changes = slices.Insert(c.Changes, len(c.Going(survey.Loosened)), below...)
		}
		switch {
		case *output.json:
			sayJSON(p.stdout, c.json())
		case *output.markdown:
			sides[0].shared, sides[1].shared = true, true
			shared, err := p.readSides(sides, at, *scope)
			if err != nil {
				return err
			}
			say(p.stdout, c.markdown(page, shared[0].Scenario, shared[1].Scenario))
		default:
			say(p.stdout, c.lines()...)
		}
		if c.Loosens() {
			return errFindings
		}
		return nil
	}
}

func compare(found [2]*setup.Found) (d *survey.Difference) {
	earlier, present := newStage(found[0]), newStage(found[1])
	withHooks(earlier, present, func(outcomes hook.Outcomes) []hook.Run {
		d = survey.Diff(earlier.policy, present.policy, outcomes, survey.OnlyBlocksMore)
		return d.Needs
	})
	return d
}

// comparison prints the difference between two set-ups.
type comparison struct {
	wording.Catalogue
	*survey.Difference
	before, after *scenario.Scenario
	quote         wording.Quoter
	flags         surveyFlags
}

// The usual bounds of the changes in one direction, and of the calls that show one change.
const (
	maxChanges = 25
	maxShifts  = 3
)

// sections puts each call of a change on a line of its own, after an indent.
func (c comparison) sections(format func(wording.Message) string, indent string) (sections []wording.Section) {
	for _, direction := range survey.Directions() {
		var entries []string
		for _, change := range c.Going(direction) {
			entry, shifts := wording.Sentences(c.Change(c.quote, change), format), change.Telling(c.flags.most(maxShifts))
			for _, s := range shifts {
				entry += indent + format(c.shift(s))
			}
			if more := len(change.Shifts) - len(shifts); more > 0 {
				entry += indent + format(c.Count("advice.more", more))
			}
			entries = append(entries, entry)
		}
		sections = append(sections, c.Section("survey.direction."+string(direction), entries, c.flags.most(maxChanges)))
	}
	var limits []string
	for _, limit := range c.Limits {
		limits = append(limits, format(c.Remarked(c.quote, limit)))
	}
	return append(sections, c.Section("survey.limits", limits, c.flags.most(wording.MaxSurveyed)))
}

func (c comparison) shift(s survey.Shift) wording.Message {
	key, about := "diff.shift", c.AboutShift(s)
	if about != "" {
		key += ".about"
	}
	return c.Say(key, c.quote(wording.CallLine(s.Call)), c.Verdict(survey.Verdict(s.Before)), c.Verdict(survey.Verdict(s.After)), about)
}

func (c comparison) lines() []string {
	return slices.Concat([]string{c.Upshot(c.Difference).Terminal()}, sectionLines(c.sections(wording.Message.Terminal, "\n      ")...), []string{"", c.Compared(c.Difference).Terminal()})
}

// markdown is for posting. before and after are the two sides, less what may not leave the machine.
func (c comparison) markdown(page string, before, after *scenario.Scenario) string {
	c.quote = wording.Masked(c.after, c.before)
	if len(before.Files) < len(c.before.Files) || len(after.Files) < len(c.after.Files) {
		// A made-up call, or what a hook stalled on, may be a line of a file that stays here.
		for i, limit := range c.Limits {
			if limit.Code == "survey.limit.hook" {
				c.Limits[i].Args = limit.Args[:1]
			}
		}
		for i, change := range c.Changes {
			c.Changes[i].Shifts = slices.DeleteFunc(change.Shifts, func(s survey.Shift) bool { return s.Effect == "" })
		}
	}
	blocks := []string{"## " + c.Say("diff.title").Markdown(), "**" + c.Upshot(c.Difference).Markdown() + "**"}
	for _, section := range c.sections(wording.Message.Markdown, "\n  - ") {
		blocks = append(blocks, section.Markdown()...)
	}
	address := c.link(page, before, after)
	if blocks = append(blocks, c.Compared(c.Difference).Markdown()); address == "" {
		blocks = append(blocks, c.Say("diff.noLink").Markdown())
	}
	return strings.Join(append(blocks, c.OpenLink(address)...), "\n\n")
}

// link opens the playground on Before and after, with a call for each of the first changes.
func (c comparison) link(page string, before, s *scenario.Scenario) string {
	const maxCalls = 12
	before.Mode, s.Mode = scenario.Default, scenario.Default
	for _, change := range c.Changes {
		if len(change.Shifts) > 0 && len(s.Calls) < maxCalls {
			s.Calls = append(s.Calls, change.Shifts[0].Call)
		}
	}
	s.Set("baseline", advise.Pin(before))
	return surveyLink(page, s, c.before, c.after)
}

func (c comparison) json() *jsontree.Value {
	changes := jsontree.NewArray()
	for _, change := range c.Changes {
		calls := jsontree.NewArray()
		for _, s := range change.Shifts {
			calls.Add(sampleJSON(c.after, s.Sample, s.After).SetString("before", string(survey.Verdict(s.Before))).SetString("after", string(survey.Verdict(s.After))))
		}
		entry := codedJSON(change.Note, c.Change(c.quote, change)...).SetString("direction", string(change.Direction)).Set("calls", calls)
		if change.Item != nil {
			entry.Set("item", itemJSON(c.after, *change.Item))
		}
		changes.Add(entry)
	}
	return jsontree.NewObject().Set("loosened", jsontree.NewBool(c.Loosens())).SetString("version", engine.Version).
		Set("tried", jsontree.NewInt(c.Tried)).Set("changes", changes).Set("limits", notesJSON(c.Catalogue, c.after, c.Limits))
}
