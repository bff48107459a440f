package block

import (
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
)

// Parse reads the text between a block's fences. A failure is an *Error.
func Parse(text string) (*Block, error) {
	sections := split(text)
	var p parser
	if err := p.header(sections[0]); err != nil {
		return nil, err
	}
	var solutions []section
	seen := map[string]bool{}
	for _, s := range sections[1:] {
		if seen[s.name.text] {
			return nil, s.name.errorf("there is already a section %q", s.name.text)
		}
		seen[s.name.text] = true
		if name, found := strings.CutPrefix(s.name.text, "solution "); found {
			solutions = append(solutions, section{line{s.name.number, name}, s.body})
		} else if err := p.section(s); err != nil {
			return nil, err
		}
	}
	if len(p.Scenario.Calls) == 0 {
		return nil, &Error{0, "the block needs a section -- calls -- with at least one call"}
	}
	if err := p.finishPuzzle(solutions); err != nil {
		return nil, err
	}
	p.finishModes()
	return &p.Block, nil
}

// ParseHints reads a block that only stands for another: it is empty, or has translated hints.
func ParseHints(text string) (hints []string, isReference bool) {
	sections := split(text)
	if len(sections[0].entries()) > 0 || len(sections) > 2 {
		return nil, false
	}
	last := sections[len(sections)-1]
	return hintsOf(last), len(sections) == 1 || last.name.text == "hints"
}

func hintsOf(s section) []string {
	var hints []string
	for _, l := range s.entries() {
		hints = append(hints, l.text)
	}
	return hints
}

type parser struct {
	Block
	puzzle   puzzle.Puzzle
	allModes bool
	// verdicts holds the one or six verdicts of each call.
	verdicts [][]scenario.Decision
}

func (p *parser) header(s section) error {
	keys := jsontree.NewObject().Set("calls", jsontree.NewArray())
	p.Scenario = &scenario.Scenario{}
	for _, l := range s.entries() {
		key, text, found := strings.Cut(l.text, ":")
		if !found || keys.Get(key) != nil {
			return l.errorf("expected a new key and its value, such as mode: plan, or a section such as -- calls --")
		}
		text = strings.TrimSpace(text)
		value, err := jsontree.Parse(text)
		if err != nil {
			value = jsontree.NewString(text)
		}
		if p.ownKey(key, value) {
			continue
		}
		if p.Scenario, err = scenario.FromJSON(keys.Set(key, value)); err != nil {
			return l.errorf("%v", err)
		}
		if len(p.Scenario.Extra) > 0 {
			return l.errorf("unknown key, or wrong value for it: %s", l.text)
		}
	}
	return nil
}

// ownKey takes a header line that belongs to blocks and not to scenarios.
func (p *parser) ownKey(key string, value *jsontree.Value) bool {
	kind := puzzle.Kind(value.Str())
	switch {
	case key == "view" && value.Str() == "modes":
		p.allModes = true
	case key == "kind" && (kind == puzzle.Predict || kind == puzzle.Edit):
		p.puzzle.Kind = kind
	case key == "locked" && len(value.Strings()) > 0:
		p.puzzle.Locked = value.Strings()
	case key == "maxRules" && value.Int() > 0:
		p.puzzle.MaxRules = value.Int()
	default:
		return false
	}
	return true
}

func (p *parser) section(s section) error {
	switch s.name.text {
	case "calls":
		return p.calls(s)
	case "hints":
		p.puzzle.Hints = hintsOf(s)
		return nil
	case "symlinks":
		for _, l := range s.entries() {
			link, target, found := strings.Cut(l.text, " -> ")
			if !found {
				return l.errorf("expected LINK -> TARGET")
			}
			put(&p.Scenario.Symlinks, absolute(p.Scenario, link), absolute(p.Scenario, target))
		}
		return nil
	}
	_, err := putFile(p.Scenario, s)
	return err
}

// putFile stores a settings or file section, and returns its scope or absolute path.
func putFile(to *scenario.Scenario, s section) (string, error) {
	if name, found := strings.CutPrefix(s.name.text, "file "); found {
		name = absolute(to, name)
		put(&to.Files, name, s.text())
		return name, nil
	}
	scope := scenario.Scope(s.name.text)
	if !slices.Contains(scenario.Scopes(), scope) {
		return "", s.name.errorf("unknown section %q: expected one of %v, file PATH, symlinks, calls, hints or solution", scope, scenario.Scopes())
	}
	text, err := settingsText(s)
	put(&to.Settings, scope, text)
	return s.name.text, err
}

func put[K comparable](m *map[K]string, key K, value string) {
	if *m == nil {
		*m = map[K]string{}
	}
	(*m)[key] = value
}

func (p *parser) has(file string) bool {
	_, isSettings := p.Scenario.Settings[scenario.Scope(file)]
	_, isFile := p.Scenario.Files[file]
	return isSettings || isFile
}

func (p *parser) finishPuzzle(solutions []section) error {
	isEdit := p.puzzle.Kind == puzzle.Edit
	switch {
	case isEdit && len(solutions) == 0:
		return &Error{0, "an edit puzzle needs a solution section"}
	case !isEdit && (len(solutions) > 0 || p.puzzle.MaxRules > 0 || p.puzzle.Locked != nil):
		return &Error{0, "only kind: edit takes a solution, locked and maxRules"}
	case p.puzzle.Kind == "" && p.puzzle.Hints != nil:
		return &Error{0, "only a puzzle takes hints: add kind: predict or kind: edit"}
	case p.puzzle.Kind == "":
		return nil
	case p.allModes:
		return &Error{0, "a puzzle cannot have view: modes"}
	}
	for i, file := range p.puzzle.Locked {
		if !p.has(file) {
			p.puzzle.Locked[i] = absolute(p.Scenario, file)
		}
		if !p.has(p.puzzle.Locked[i]) {
			return &Error{0, "locked names " + file + ", which has no section"}
		}
	}
	p.puzzle.SetOn(p.Scenario)
	if !isEdit {
		return nil
	}
	return p.solve(solutions)
}

func (p *parser) solve(solutions []section) error {
	p.Solution = p.Scenario.Clone()
	for _, s := range solutions {
		file, err := putFile(p.Solution, s)
		if err != nil {
			return err
		}
		if !p.has(file) || slices.Contains(p.puzzle.Locked, file) {
			return s.name.errorf("the reader cannot edit %s: it is locked, or has no section", file)
		}
	}
	if count := p.puzzle.CountRules(p.Solution); p.puzzle.MaxRules > 0 && count > p.puzzle.MaxRules {
		return solutions[0].name.errorf("the solution has %d rules, and maxRules is %d", count, p.puzzle.MaxRules)
	}
	return nil
}

func (p *parser) finishModes() {
	if !p.allModes {
		return
	}
	for m, mode := range scenario.Modes() {
		s := p.Scenario.Clone()
		s.Mode = mode
		for i, verdicts := range p.verdicts {
			s.Calls[i].Expect = verdicts[m%len(verdicts)]
		}
		p.InModes = append(p.InModes, s)
	}
}
