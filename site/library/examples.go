package library

import (
	"errors"
	"regexp"
	"slices"

	"permplay/engine"
	"permplay/engine/block"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
	"permplay/site/markdown"
)

var exampleName = regexp.MustCompile(`^[a-zA-Z0-9]+(-[a-zA-Z0-9]+)*$`)

// Example is an example or a puzzle. English pages define them, and all pages can show them.
type Example struct {
	*block.Block
	Name string
	// Page is the page that defines it.
	Page  *Page
	fence *markdown.Fence
}

// Errorf returns an error that names a line of the block, or its opening fence for line 0.
func (e *Example) Errorf(line int, format string, args ...any) error {
	return e.Page.English().Errorf(e.fence.Line+line, format, args...)
}

// Cases lists the example's scenarios.
func (e *Example) Cases() []block.Case { return e.Block.Cases(e.Name) }

// Check compares the verdicts of one of the example's cases, as a judge gave them, with the
// block's. An empty verdict is one that the judge was not asked for.
func (e *Example) Check(c block.Case, verdicts []scenario.Decision, judge string) error {
	var wrong []error
	for i, call := range c.Scenario.Calls {
		if verdicts[i] != "" && verdicts[i] != call.Expect {
			wrong = append(wrong, e.Errorf(e.CallLines[i], "%s expects %s, but %s says %s", c.ID, call.Expect, judge, verdicts[i]))
		}
	}
	switch {
	case !c.Unsolved:
		return errors.Join(wrong...)
	case len(wrong) == 0:
		return e.Errorf(0, "%s says that the puzzle %s is solved from the start", judge, c.ID)
	}
	return nil
}

func (l *Library) readExamples() error {
	var problems []error
	for _, page := range l.Pages {
		for _, fence := range page.English().Fences {
			if _, isReference := block.ParseHints(fence.Body); fence.Word != markdown.Insert && !isReference {
				problems = append(problems, l.define(&Example{Name: fence.Name, Page: page, fence: fence}))
			}
		}
	}
	return errors.Join(problems...)
}

func (l *Library) define(e *Example) (err error) {
	if !exampleName.MatchString(e.Name) {
		return e.Errorf(0, "the block needs a name of letters, digits and dashes")
	}
	if first := l.Examples[e.Name]; first != nil {
		return e.Errorf(0, "the name %s is taken: %v", e.Name, first.Errorf(0, "defines it"))
	}
	e.Block, err = block.Parse(e.fence.Body)
	if mistake, found := errors.AsType[*block.Error](err); found {
		return e.Errorf(mistake.Line, "%s", mistake.Message)
	}
	if (e.fence.Word == markdown.Puzzle) != (puzzle.Of(e.Scenario) != nil) {
		return e.Errorf(0, "a puzzle block has a line kind: predict or kind: edit, and an example block has none")
	}
	if e.Scenario.Client == "" {
		e.startInTerminal()
	}
	l.Examples[e.Name] = e
	return nil
}

// startInTerminal gives a block the client that most readers have. A terminal would start in auto mode,
// which hides the prompts that lessons are about, so Manual is stated where nothing else chooses a mode.
func (e *Example) startInTerminal() {
	all := []*scenario.Scenario{e.Scenario}
	if e.Solution != nil {
		all = append(all, e.Solution)
	}
	chosen := slices.ContainsFunc(all, func(s *scenario.Scenario) bool { return !engine.Load(s).ModeIsBuiltIn })
	for _, s := range append(all, e.InModes...) {
		s.Client = scenario.Terminal
		if !chosen && s.Mode == "" {
			s.Mode = scenario.Default
		}
	}
}

func (l *Library) checkReferences() error {
	var problems []error
	for _, page := range l.Pages {
		for _, lang := range Languages() {
			if doc := page.Documents[lang.Code]; doc != nil {
				for _, fence := range doc.Fences {
					problems = append(problems, l.checkReference(doc, fence))
				}
			}
		}
	}
	return errors.Join(problems...)
}

func (l *Library) checkReference(doc *markdown.Document, fence *markdown.Fence) error {
	e := l.Examples[fence.Name]
	hints, isReference := block.ParseHints(fence.Body)
	switch {
	case fence.Word == markdown.Insert || e != nil && e.fence == fence:
		return nil
	case e == nil || e.fence.Word != fence.Word:
		return doc.Errorf(fence.Line, "no English page defines the %s %q", fence.Word, fence.Name)
	case !isReference:
		return doc.Errorf(fence.Line, "%s is defined once, in %s: leave only its hints here", e.Name, e.Page.English().File)
	case hints != nil && fence.Word != markdown.Puzzle:
		return doc.Errorf(fence.Line, "only a puzzle takes hints")
	}
	return nil
}

// In returns what the reader first sees, with a puzzle's hints as the language's version of the
// defining page gives them.
func (e *Example) In(lang Language) *scenario.Scenario {
	s := e.Scenario.Clone()
	for _, fence := range e.Page.In(lang).Fences {
		if hints, isReference := block.ParseHints(fence.Body); fence.Name == e.Name && isReference && hints != nil {
			p := puzzle.Of(s)
			p.Hints = hints
			p.SetOn(s)
		}
	}
	return s
}

func (e *Example) hints() []string {
	if p := puzzle.Of(e.Scenario); p != nil {
		return p.Hints
	}
	return nil
}
