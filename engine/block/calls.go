package block

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/scenario"
)

func (p *parser) calls(s section) error {
	var joined []line
	for _, l := range s.entries() {
		more, continues := strings.CutPrefix(l.text, "|")
		switch {
		case !continues:
			joined = append(joined, l)
		case len(joined) == 0:
			return l.errorf("a line that starts with | continues a call, and there is none above it")
		default:
			joined[len(joined)-1].text += "\n" + strings.TrimPrefix(more, " ")
		}
	}
	for _, l := range joined {
		if err := p.call(l); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) call(l line) error {
	words, text := cutWord(l.text)
	var verdicts []scenario.Decision
	for word := range strings.SplitSeq(words, ",") {
		if !slices.Contains(scenario.Decisions(), scenario.Decision(word)) || text == "" {
			return l.errorf("expected one of %v, then the call", scenario.Decisions())
		}
		verdicts = append(verdicts, scenario.Decision(word))
	}
	if len(verdicts) > 1 && (!p.allModes || len(verdicts) != len(scenario.Modes())) {
		return l.errorf("a call takes one verdict or, with view: modes, one for each of %v", scenario.Modes())
	}
	call, err := scenario.ParseCall(text)
	if err != nil {
		return l.errorf("%v", err)
	}
	if !p.allModes {
		call.Expect = verdicts[0]
	}
	p.Scenario.Calls = append(p.Scenario.Calls, call)
	p.verdicts, p.CallLines = append(p.verdicts, verdicts), append(p.CallLines, l.number)
	return nil
}

// formatCall returns the simplest form that reads back as the call.
func formatCall(call scenario.Call) string {
	verdict := string(cmp.Or(call.Expect, scenario.Unknown))
	verdict += strings.Repeat(" ", max(1, len("allow ")-len(verdict)))
	for _, form := range []string{call.Subject(), call.Tool + "(" + call.Subject() + ")"} {
		text := verdict + strings.ReplaceAll(form, "\n", "\n    | ") + "\n"
		back, ok := readBack("-- calls --\n" + text)
		if ok && back.Calls[0].Tool == call.Tool && back.Calls[0].Input.Compact() == call.Input.Compact() {
			return text
		}
	}
	return verdict + call.Tool + " " + call.Input.Compact() + "\n"
}
