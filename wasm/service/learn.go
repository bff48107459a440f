package service

import (
	"cmp"
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/wording"
	"permplay/site/block"
	"permplay/site/puzzle"
	"permplay/site/tour"
	"permplay/site/view"
)

// exhibit answers with the HTML of any scenario (see decided) as an example or a puzzle.
func (s *Service) exhibit(request *jsontree.Value) (*jsontree.Value, error) {
	read, err := scenario.FromJSON(request.Get("scenario"))
	if err != nil {
		return nil, err
	}
	w := view.NewExhibit(s.renderer, read, view.ReadOptions(request.Get("options")), decider(request))
	return jsontree.NewString(string(w.Frame().Of(w.HTML()))), nil
}

// puzzleIn decides a scenario (see decided) that has to be a puzzle.
func (s *Service) puzzleIn(request *jsontree.Value) (*view.Workbench, *puzzle.Puzzle, error) {
	w, err := s.decided(request)
	if err != nil {
		return nil, nil, err
	}
	p := puzzle.Of(w.Scenario)
	if p == nil {
		return nil, nil, s.refuse("puzzle.notOne")
	}
	return w, p, nil
}

// makePuzzle takes an author's scenario (see puzzleIn), and answers with the puzzle to share. For an
// edit puzzle that scenario is the solution: its verdicts become the goals, and its files give way to
// those of options.start.
func (s *Service) makePuzzle(request *jsontree.Value) (*jsontree.Value, error) {
	w, p, err := s.puzzleIn(request)
	if err != nil {
		return nil, err
	}
	goals := w.Verdicts()
	if len(goals) == 0 {
		return nil, s.refuse("make.noCalls")
	}
	solution := p.Pose(w.Scenario, goals)
	if p.Kind == puzzle.Predict {
		return view.Editable(solution), nil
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
	return view.Editable(posed), nil
}

// solves answers whether a puzzle (see puzzleIn) is solved as it stands.
func (s *Service) solves(request *jsontree.Value) (*jsontree.Value, error) {
	w, p, err := s.puzzleIn(request)
	if err != nil {
		return nil, err
	}
	return jsontree.NewBool(w.Standing(p).Solved()), nil
}

// quizResult answers with the result of a predict puzzle (see puzzleIn), as Markdown.
func (s *Service) quizResult(request *jsontree.Value) (*jsontree.Value, error) {
	w, p, err := s.puzzleIn(request)
	if err != nil {
		return nil, err
	}
	return jsontree.NewString(w.QuizResult(p)), nil
}

// planTour takes a tour (see decided). It answers with the indexes of its {stops}, with its {quiz} if
// there is one, and with each call in one of the {lines}.
func (s *Service) planTour(request *jsontree.Value) (*jsontree.Value, error) {
	w, err := s.decided(request)
	if err != nil {
		return nil, err
	}
	indexes, quiz := tour.Plan(w.Scenario, w.Verdicts())
	stops := jsontree.NewArray()
	for _, i := range indexes {
		stops.Add(jsontree.NewInt(i))
	}
	lines := jsontree.NewArray()
	for _, call := range w.Scenario.Calls {
		lines.Add(jsontree.NewString(wording.Clip(wording.CallLine(call), 200)))
	}
	plan := jsontree.NewObject().Set("stops", stops).Set("lines", lines)
	if quiz != nil {
		plan.Set("quiz", view.Editable(quiz))
	}
	return plan, nil
}

// suggest takes {scenario}. It answers with {more}, and with {rules}, each the text of a {rule}, its
// {list} and {calls}: a match, then any near miss.
func (s *Service) suggest(request *jsontree.Value) (*jsontree.Value, error) {
	read, err := scenario.FromJSON(request.Get("scenario"))
	if err != nil {
		return nil, err
	}
	suggestions, more := advise.Suggest(engine.Load(read))
	rules := jsontree.NewArray()
	for _, suggestion := range suggestions {
		shown := scenario.Scenario{Calls: []scenario.Call{suggestion.Match.Call}}
		if suggestion.Miss != nil {
			note := s.renderer.Words.Text("tour.missNote", "`"+suggestion.Rule.Text+"`")
			shown.Calls = append(shown.Calls, suggestion.Miss.Call.With("note", jsontree.NewString(note)))
		}
		rules.Add(shown.JSON().SetString("rule", suggestion.Rule.Text).SetString("list", string(suggestion.Rule.List)))
	}
	return jsontree.NewObject().Set("rules", rules).Set("more", jsontree.NewBool(more)), nil
}

// exampleBlock answers with a scenario (see decided) as a Markdown block that expects its verdicts.
func (s *Service) exampleBlock(request *jsontree.Value) (*jsontree.Value, error) {
	w, err := s.decided(request)
	if err != nil {
		return nil, err
	}
	for i, verdict := range w.Verdicts() {
		w.Scenario.Calls[i].Expect = verdict
	}
	return jsontree.NewString(block.Format("my-example", w.Scenario)), nil
}
