package main

import (
	"flag"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/wording"
)

// maxEchoed bounds the command that is printed above its verdict.
const maxEchoed = 10_000

func explainCommand(p *process, flags *flag.FlagSet) func([]string) error {
	options, asJSON, runHooks := launchFlags(flags).callFlags(flags), jsonFlag(flags), runHooksFlag(flags)
	return func(operands []string) error {
		if len(operands) == 1 && operands[0] == "-" {
			text, err := p.readOperand("-")
			if err != nil {
				return err
			}
			operands[0] = strings.TrimRight(text, "\r\n")
		}
		calls, err := options.calls(operands)
		if err != nil {
			return err
		} else if len(calls) != 1 {
			return misuse("give one command, in quotes: permplay explain 'git push --force'")
		}
		found, err := options.discover(p, setup.Machine, calls)
		if err != nil {
			return err
		}
		s, err := newSession(found, *runHooks)
		if err != nil {
			return err
		}
		result := s.results[0]
		misses := s.nearMisses(result)
		if *asJSON {
			summary := wording.Sentences([]wording.Message{s.Outcome(result), s.Cause(result)}, wording.Message.Text)
			sayJSON(p.stdout, s.withContext(result.JSON(true).SetString("summary", summary).Set("nearMisses", jsontree.NewStrings(misses))))
		} else {
			line, rest, _ := strings.Cut(strings.TrimSuffix(s.ExplainText(result), "\n"), "\n")
			say(p.stdout, wording.Clip(line, maxEchoed), rest)
			say(p.stdout, s.runHooksHint(result)...)
			say(p.stdout, s.modeLines(result)...)
			say(p.stdout, section(s.Text("cli.nearMisses"), misses)...)
			say(p.stdout, s.context()...)
		}
		return nil
	}
}

func (s *session) nearMisses(result *engine.Result) []string {
	var lines []string
	for _, miss := range advise.NearMisses(s.policy, result) {
		place := s.Place(wording.Origin{File: miss.Rule.File, Span: miss.Rule.Span})
		lines = append(lines, wording.OneLine(place)+": "+wording.Sentences(s.NearMiss(miss), wording.Message.Terminal))
	}
	return lines
}

// modeLines says where the mode comes from, and what Manual mode makes of a call that goes to the classifier.
func (s *session) modeLines(result *engine.Result) (lines []string) {
	if notice, needed := s.ModeNotice(s.policy); needed {
		lines = append(lines, "", notice.Terminal())
	}
	if result.Decision() == scenario.Classifier {
		manual := s.found.Scenario.Clone()
		manual.Mode = scenario.Default
		_, results := judge(manual, manual.Calls, s.really, nil)
		sentences := []wording.Message{s.Say("why.inManual"), s.Outcome(results[0]), s.Cause(results[0])}
		lines = append(lines, "", inTerminal(sentences...))
	}
	return lines
}
