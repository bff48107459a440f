package view

import (
	"slices"
	"strconv"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/track"
	"permplay/engine/wording"
)

// Explain draws why a call got its verdict: the cause, the command in its parts, each part's way
// through the stages, and the steps. A brief one leaves the cause to its caller, and folds the steps.
// Caveats stand right under the cause.
func (v Renderer) Explain(r *engine.Result, brief bool, caveats ...HTML) HTML {
	lanes, shown := track.Lanes(r), wording.ShownSteps(r)
	steps := Join(
		Tag("ol", "steps").Of(v.stepItems(r, shown, lanes)...),
		when(len(shown) < len(r.Steps), Tag("p", "aside").Of(Markup(v.Words.Count("why.moreSteps", len(r.Steps)-len(shown))))),
		Tag("p", "aside").Around(wording.Sentences(v.Words.Headless(r), Markup)),
	)
	return Tag("div", "why").Of(
		when(!brief, Tag("p", "cause "+tone(r.Steps[r.Ending()].Effect)).Of(v.Headline(r))),
		Join(caveats...),
		when(r.Rewritten, Tag("p", "aside").Of(v.Phrase("why.rewritten"))),
		drawCommand(r, lanes, shown),
		v.drawTrack(r, lanes),
		Tag("div", "unfold").Of(
			v.drawPlayer(),
			Tag("details", "").Attr("data-key", "steps").Flag("open", !brief).Of(Tag("summary", "").Of(v.Phrase("why.steps")), steps),
		),
		v.drawHooks(r),
	)
}

// Headline draws the verdict in a sentence, followed by its cause.
func (v Renderer) Headline(r *engine.Result) HTML {
	return lead(v.Words.Outcome(r), v.Words.Cause(r))
}

// lead draws two sentences, the first in bold.
func lead(first, second wording.Message) HTML {
	return Tag("strong", "").Of(Markup(first)) + HTML(first.Gap()) + Markup(second)
}

// stepItems lists the findings. A stage that the call passes without one gets a quiet item, which
// shows only while stepping.
func (v Renderer) stepItems(r *engine.Result, shown []int, lanes []track.Lane) []HTML {
	var items []HTML
	next, end := 0, track.Station(r.Steps[r.Ending()].Stage)
	for _, i := range shown {
		at := track.Station(r.Steps[i].Stage)
		for ; next < min(at, end); next++ {
			stage := track.Stations()[next]
			if !slices.ContainsFunc(r.Steps, func(s engine.Step) bool { return s.Stage == stage }) {
				item := Tag("li", "quiet").Attr("data-station", strconv.Itoa(next))
				items = append(items, v.stepItem(item, stage, "", v.Phrase("stage."+string(stage)+".quiet"), "", ""))
			}
		}
		items = append(items, v.finding(r, i, slices.ContainsFunc(lanes, func(l track.Lane) bool { return l.SettledBy(r, i) })))
	}
	return items
}

func (v Renderer) finding(r *engine.Result, i int, settles bool) HTML {
	step := r.Steps[i]
	origin := wording.OriginOf(step)
	class := classes(tone(step.Effect), when(i == r.Cause, "causing"), when(!settles, "hollow"), when(wording.Overruled(r, step), "lost"))
	item := pointing(origin, Tag("li", class)).
		Attr("data-step", strconv.Itoa(i)).
		Attr("data-station", strconv.Itoa(track.Station(step.Stage))).
		Attr("data-range", spanAttr(wording.StepSpan(r, step)))
	var tag HTML
	if key := wording.StepTag(r, i); key != "" {
		tag = Tag("span", classes("tag", when(i == r.Ending(), "decides"))).Of(v.Phrase(key))
	}
	return v.stepItem(item, step.Stage, step.Effect, Markup(v.Words.Step(r, step)), tag+v.Jump(origin), v.Lesson(string(step.Reason)))
}

func (v Renderer) stepItem(item Element, stage engine.Stage, effect scenario.Decision, sentence, about, lesson HTML) HTML {
	return item.Of(
		Tag("span", "step-stage").Text(v.Words.StageName(stage)),
		Tag("i", when(effect != "", "sign")).Of(),
		Tag("p", "").Of(Tag("span", "step-text").Of(sentence), " ", Tag("span", "step-about").Around(about)),
		lesson,
	)
}

func (v Renderer) drawPlayer() HTML {
	return Tag("div", "player").Of(
		v.IconButton("back", "why.back"),
		Action("play", "button small").Attr("aria-pressed", "false").Of(Tag("i", "icon icon-play").Of(), v.Phrase("why.play")),
		v.IconButton("forward", "why.forward"),
	)
}

// IconButton draws a button whose look is the icon of its action's name.
func (v Renderer) IconButton(action, labelKey string) HTML {
	label := v.Words.Text(labelKey)
	return Action(action, "icon-button").Attr("aria-label", label).Attr("title", label).Of(Tag("i", "icon icon-"+action).Of())
}

// Modes draws one call's results under several modes. Each cell switches to its mode.
func (v Renderer) Modes(modes []scenario.Mode, results []*engine.Result, current scenario.Mode) HTML {
	cells := make([]HTML, len(results))
	for i, r := range results {
		sign, word := v.faceIn(modes[i], r)
		cells[i] = modeButton(modes[i], current).Attr("title", v.Words.Cause(r).Text()).Of(Tag("code", "").Text(v.Words.ModeName(modes[i])), " ", sign.Text(word))
	}
	return Tag("div", "by-mode").Of(cells...)
}

// faceIn is face for a result that was asked for in a mode, which the settings may disable.
func (v Renderer) faceIn(mode scenario.Mode, r *engine.Result) (Element, string) {
	switch {
	case r.Mode != mode:
		return Tag("span", "verdict"), v.Words.Text("mode.disabled")
	case len(r.Needs) > 0:
		return Tag("span", "verdict pending"), v.Words.Text("verdict.pending")
	}
	return v.face(r)
}

func modeButton(mode, current scenario.Mode) Element {
	return Action("mode", "").Attr("value", string(mode)).Attr("aria-pressed", strconv.FormatBool(mode == current))
}

func (v Renderer) pending() HTML {
	return Tag("span", "verdict pending").Of(v.Phrase("verdict.pending"))
}
