package service

import (
	"errors"
	"slices"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/wording"
	"permplay/site/view"
	"permplay/wasm/wire"
)

func init() {
	define("update", (*change).form, (*changed).form, (*Service).update)
	define("close", wire.Key("bench", wire.Int), nothingForm, (*Service).closeBench)
}

// change is what has happened to a workbench since the last request, or with fresh, since it was empty.
type change struct {
	bench int
	fresh bool
	// outcomes are for the scenario as it was before this change.
	outcomes hook.Outcomes
	// environment is the whole scenario but its settings and calls.
	environment *jsontree.Value
	// settings holds the files that changed. Nil removes one.
	settings map[scenario.Scope]*string
	calls    splice
	options  *options
}

func (c *change) form() wire.Form {
	return wire.Object{
		"bench": wire.Int(&c.bench), "fresh?": wire.Bool(&c.fresh), "outcomes?": wire.Outcomes(&c.outcomes),
		"environment?": treeForm(&c.environment), "settings?": wire.Map(&c.settings, fileForm, scenario.Scopes()...),
		"calls?":   wire.Object{"at": wire.Int(&c.calls.at), "remove": wire.Int(&c.calls.remove), "insert": callsForm(&c.calls.insert)},
		"options?": wire.Pointer(&c.options, (*options).form),
	}
}

// splice is as in JavaScript.
type splice struct {
	at, remove int
	insert     []scenario.Call
}

func fileForm(p **string) wire.Form {
	return wire.Custom(p, "string | null", jsontree.Missing, func(v *jsontree.Value) (text *string, err error) {
		if v.Kind() == jsontree.String {
			text = &v.Text
		} else if v.Kind() != jsontree.Null {
			err = errors.New("a settings file must be text or null")
		}
		return text, err
	}, nil)
}

// changed holds all verdicts, and the slots and the files' underlines that differ from the last answer.
type changed struct {
	verdicts
	slots view.Slots
	marks marks
	// missing lists the paths that hooks stopped for, in the calls that are unknown.
	missing []string
}

func (c *changed) form() wire.Form {
	return wire.Object{
		"slots": wire.Map(&c.slots, wire.String), "marks": c.marks.form(), "missing": wire.List(&c.missing, wire.String),
	}.With(c.verdicts.form())
}

// update applies a change. After an error the page must send the whole workbench again, with fresh.
func (s *Service) update(c change) (changed, error) {
	if c.fresh {
		s.benches[c.bench] = s.newBench()
	}
	b := s.benches[c.bench]
	if b == nil {
		return changed{}, errors.New("there is no such workbench")
	}
	if err := b.apply(c); err != nil {
		delete(s.benches, c.bench)
		return changed{}, err
	}
	return changed{verdictsOf(&b.Workbench), b.changedSlots(), b.changedMarks(), b.missingFiles()}, nil
}

func (s *Service) closeBench(bench int) (nothing, error) {
	delete(s.benches, bench)
	return nothing{}, nil
}

// maxMissing bounds the paths of one answer. The others follow once those are settled.
const maxMissing = 20

func (b *bench) missingFiles() (paths []string) {
	add := func(result *engine.Result) {
		if result == nil || result.Decision() != scenario.Unknown {
			return
		}
		for _, report := range result.Hooks {
			if o := report.Outcome; o != nil && o.Gap.Code == "gap.missingFile" && len(paths) < maxMissing && !slices.Contains(paths, o.Gap.Subject) {
				paths = append(paths, o.Gap.Subject)
			}
		}
	}
	for i, result := range b.Results {
		add(result)
		for _, inMode := range b.ByMode[i] {
			add(inMode)
		}
	}
	add(b.InManual)
	return paths
}

func (b *bench) changedSlots() view.Slots {
	slots, differing := b.Slots(), view.Slots{}
	for name, html := range slots {
		if html != b.sent[name] {
			differing[name] = html
		}
	}
	for name, html := range b.sent {
		if _, kept := slots[name]; !kept && html != "" {
			differing[name] = ""
		}
	}
	b.sent = slots
	return differing
}

func (b *bench) changedMarks() marks {
	differing := marks{}
	for _, scope := range scenario.Scopes() {
		source := b.Policy.Sources.In(scope)
		if text, marked := b.marked[scope]; source == nil {
			delete(b.marked, scope)
		} else if !marked || text != source.Text {
			b.marked[scope] = source.Text
			differing[scope] = b.marks(source.File)
		}
	}
	return differing
}

func (b *bench) marks(file *settings.File) []mark {
	var found []mark
	for _, p := range file.Problems[:min(len(file.Problems), maxMarks)] {
		severity := "warning"
		if !file.Loaded {
			severity = "error"
		}
		found = append(found, mark{p.Span, severity, wording.Sentences(b.Words.Problem(file, p), view.Markup)})
	}
	return found
}
