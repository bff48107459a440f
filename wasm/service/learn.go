package service

import (
	"cmp"
	"slices"

	"permplay/engine"
	"permplay/engine/block"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
	"permplay/engine/survey"
	"permplay/engine/wording"
	"permplay/site/tour"
	"permplay/site/view"
	"permplay/wasm/wire"
)

func init() {
	define("exhibit", (*subject).form, wire.String, (*Service).exhibit)
	define("makePuzzle", (*subject).form, wire.Scenario, (*Service).makePuzzle)
	define("solves", (*subject).form, wire.Bool, (*Service).solves)
	define("result", (*subject).form, wire.String, (*Service).quizResult)
	define("tour", (*subject).form, (*plan).form, (*Service).planTour)
	define("suggest", (*subject).form, (*suggestions).form, (*Service).suggest)
	define("block", (*subject).form, wire.String, (*Service).exampleBlock)
}

// exhibit draws a scenario as an example or a puzzle.
func (s *Service) exhibit(r subject) (view.HTML, error) {
	w := view.NewExhibit(s.renderer, r.scenario, r.options.Options, r.decide)
	return w.Frame().Of(w.HTML()), nil
}

// puzzleIn decides a scenario that has to be a puzzle.
func (s *Service) puzzleIn(r subject) (*view.Workbench, *puzzle.Puzzle, error) {
	w := s.decided(r)
	p := puzzle.Of(w.Scenario)
	if p == nil {
		return nil, nil, s.refuse("puzzle.notOne")
	}
	return w, p, nil
}

// makePuzzle takes an author's scenario, and answers with the puzzle to share. For an
// edit puzzle that scenario is the solution: its verdicts become the goals, and its files give way to
// those of options.start.
func (s *Service) makePuzzle(r subject) (*scenario.Scenario, error) {
	w, p, err := s.puzzleIn(r)
	if err != nil {
		return nil, err
	}
	goals := w.Verdicts()
	if len(goals) == 0 {
		return nil, s.refuse("make.noCalls")
	}
	solution := p.Pose(w.Scenario, goals)
	// A tour's notes explain the verdicts, and an edit puzzle never shows a note.
	if w.Scenario.Get("tour") != nil || p.Kind == puzzle.Edit {
		for i, call := range solution.Calls {
			solution.Calls[i] = call.With("note", nil)
		}
	}
	if p.Kind == puzzle.Predict {
		return solution, nil
	}
	if at := slices.Index(goals, scenario.Unknown); at >= 0 {
		return nil, s.refuse("make.unknownGoal", wording.Clip(wording.CallLine(solution.Calls[at]), 80))
	}
	solution.Mode = cmp.Or(solution.Mode, w.Policy.Mode) // or a defaultMode in the reader's file would change it
	posed, start := solution.Clone(), cmp.Or(w.Options.Start, solution)
	posed.Settings, posed.Files = start.Settings, start.Files
	switch standing := p.Check(posed, solution, goals); {
	case standing.TooManyRules:
		return nil, refusal(s.renderer.Words.Count("make.tooManyRules", standing.Rules).Text())
	case !standing.Solved():
		return nil, s.refuse("puzzle.tampered")
	}
	return posed, nil
}

// solves answers whether a puzzle is solved as it stands.
func (s *Service) solves(r subject) (bool, error) {
	w, p, err := s.puzzleIn(r)
	return err == nil && w.Standing(p).Solved(), err
}

// quizResult answers with the result of a predict puzzle, as Markdown.
func (s *Service) quizResult(r subject) (string, error) {
	w, p, err := s.puzzleIn(r)
	if err != nil {
		return "", err
	}
	return w.QuizResult(p), nil
}

// plan holds the indexes of a tour's stops, its quiz if there is one, and each call in one line.
type plan struct {
	stops []int
	quiz  *scenario.Scenario
	lines []string
}

func (p *plan) form() wire.Form {
	return wire.Object{"stops": wire.List(&p.stops, wire.Int), "quiz?": wire.Scenario(&p.quiz), "lines": wire.List(&p.lines, wire.String)}
}

func (s *Service) planTour(r subject) (p plan, _ error) {
	w := s.decided(r)
	p.stops, p.quiz = tour.Plan(w.Scenario, w.Verdicts())
	for _, call := range w.Scenario.Calls {
		p.lines = append(p.lines, wording.Clip(wording.CallLine(call), 200))
	}
	return p, nil
}

// suggestions holds a tour's calls, each with a note. They are not final while they need hook runs.
type suggestions struct {
	stops, spare []scenario.Call
	needs        []hook.Run
}

func (s *suggestions) form() wire.Form {
	return wire.Object{"stops": callsForm(&s.stops), "spare": callsForm(&s.spare), "needs": needsForm(&s.needs)}
}

func (s *Service) suggest(r subject) (answer suggestions, _ error) {
	policy, words := engine.Load(r.scenario), s.renderer.Words
	noted := func(stops []survey.Stop) (calls []scenario.Call) {
		for _, stop := range stops {
			result := r.decide(policy, stop.Call)
			answer.needs = append(answer.needs, result.Needs...)
			var note []wording.Message
			if stop.Lesson.Code != "" && stop.Holds(result) {
				note = append(note, words.Say(stop.Lesson.Code, stop.Lesson.Args...))
			}
			if result.Provisional != "" {
				note = append(note, words.Outcome(result))
			}
			note = append(note, words.Cause(result))
			calls = append(calls, stop.Call.With("note", jsontree.NewString(wording.Sentences(note, wording.Message.Terminal))))
		}
		return calls
	}
	stops, spare := survey.Tour(policy)
	answer.stops, answer.spare = noted(stops), noted(spare)
	return answer, nil
}

// exampleBlock answers with a scenario as a Markdown block that expects its verdicts.
func (s *Service) exampleBlock(r subject) (string, error) {
	w := s.decided(r)
	for i, verdict := range w.Verdicts() {
		w.Scenario.Calls[i].Expect = verdict
	}
	return block.Format(w.Scenario), nil
}
