package view

import (
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// maxDiffLines bounds one file's diff.
const maxDiffLines = 400

// Diffs draws how the settings files differ between two scenarios.
func (v Renderer) Diffs(before, after *scenario.Scenario) HTML {
	var all HTML
	for _, scope := range scenario.Scopes() {
		if was, existed := before.Settings[scope]; was != after.Settings[scope] {
			all += v.diff(v.Words.FileName(scope), was, after.Settings[scope], existed)
		}
	}
	return all
}

func (v Renderer) diff(name, before, after string, existed bool) HTML {
	lines := advise.Diff(before, after)
	var drawn []HTML
	for _, line := range lines[:min(len(lines), maxDiffLines)] {
		tag := [...]string{"span", "ins", "del"}[max(strings.Index(" +-", line.Mark), 0)]
		drawn = append(drawn, Tag(tag, when(line.Mark == "", "elided")).Text(line.Mark+" "+line.Text))
	}
	return Tag("figure", "diff").Of(
		Tag("figcaption", "").Of(code(name), when(!existed, " "+Tag("span", "tag").Of(v.Phrase("advice.newFile")))),
		Tag("pre", "").Attr("tabindex", "0").Of(drawn...),
		when(len(lines) > maxDiffLines, Tag("p", "aside").Of(Markup(v.Words.Count("advice.more", len(lines)-maxDiffLines)))))
}

// Fixes draws a dialog's content: each fix with its diff and consequences, and a button that applies it.
// aim indexes the call that the fixes are for, or is -1.
func (v Renderer) Fixes(before *scenario.Scenario, fixes []advise.Fix, previews []advise.Preview, aim int) HTML {
	var cards HTML
	confirm, saidProject, saidOther := "", false, false
	for i, preview := range previews {
		fix, reach := fixes[i], fixes[i].Reach(preview.After)
		if aim >= 0 {
			reach = besides(reach, before.Calls[aim])
		}
		if preview.Loosens {
			confirm = "advice.confirm"
		} else if confirm == "" && reach.Harmful != nil {
			confirm = "advice.reach.confirm"
		}
		project := when(reach.RunsProject && !saidProject, v.aside("advice.reach.project"))
		project += when(reach.RunsOther && !saidOther, v.aside("advice.reach.other"))
		saidProject, saidOther = saidProject || reach.RunsProject, saidOther || reach.RunsOther
		changes := slices.DeleteFunc(slices.Clone(preview.Changes), func(c advise.Change) bool { return c.Call == aim })
		summary := "advice.changes" + when(aim >= 0, ".other") + when(len(changes) == 0, ".none")
		cards += Tag("div", "fix").Of(v.heading(fix), project, v.Diffs(before, preview.After.Scenario), v.warnings(fix, preview), v.reach(reach, preview.Warnings),
			v.samples("advice.reach.frees", fix.Frees), v.habits(fix.Rewrite), v.changes(changes, before.Calls, false),
			when(fix.Edits != nil, Tag("div", "panel-foot").Of(Tag("p", "aside").Of(Markup(v.Words.Count(summary, len(changes)))),
				Tag("button", "button"+when(i == 0 && fix.Frees == nil, " primary")).Attr("value", strconv.Itoa(i)).Of(v.Phrase("advice.apply")))))
	}
	if confirm != "" {
		cards = Tag("label", "notice grave").Of(Tag("input", "").Attr("type", "checkbox").Flag("required", true).Void(),
			Tag("span", "").Of(v.Phrase(confirm))) + cards
	}
	return cards
}

func (v Renderer) notes(notes []advise.Note) []wording.Message {
	messages := make([]wording.Message, len(notes))
	for i, n := range notes {
		messages[i] = v.Words.Note(n)
	}
	return messages
}

// heading says what a fix's edits do, after the commands that they are for if those are new.
func (v Renderer) heading(fix advise.Fix) HTML {
	does, r := wording.Sentences(v.notes(fix.Does), Markup), fix.Rewrite
	if r == nil {
		return when(does != "", Tag("h3", "").Of(does))
	}
	if does == "" {
		does = v.Phrase("advice.rewrite.free")
	}
	return Tag("h3", "").Of(v.Phrase("advice.rewrite.title"+when(len(r.Commands) > 1, ".steps"))) +
		Tag("pre", "to-copy").Text(strings.Join(r.Commands, "\n")) +
		when(r.Caveats != nil, Tag("p", "aside").Of(wording.Sentences(v.notes(r.Caveats), Markup))) + Tag("p", "").Of(does)
}

// habits draws the sentences for CLAUDE.md, as Markdown and unclipped, since they are there to be copied.
func (v Renderer) habits(r *advise.Rewrite) HTML {
	if r == nil {
		return ""
	}
	lines := make([]string, len(r.Habits))
	for i, habit := range r.Habits {
		lines[i] = v.Words.Say(habit.Code, habit.Args...).Markdown()
	}
	return v.aside("advice.rewrite.habit") + Tag("pre", "to-copy").Text(strings.Join(lines, "\n"))
}

func (v Renderer) warnings(fix advise.Fix, preview advise.Preview) HTML {
	about := fix.Code + ".about"
	warnings := when(v.Words.Has(about), v.aside(about))
	for _, warning := range preview.Warnings[:min(len(preview.Warnings), wording.MaxProblems)] {
		warnings += Tag("p", "notice").Of(Tag("span", "").Of(code(warning.Args[0]), " ", Markup(v.Words.Note(warning))))
	}
	return warnings
}

// besides leaves a call out of the reach of its own fix, which is harmful at most in what the call does.
func besides(reach advise.Reach, call scenario.Call) advise.Reach {
	reach.Harmful = nil
	reach.Everyday = slices.DeleteFunc(reach.Everyday, func(s advise.Sample) bool { return strings.Contains(call.Subject(), s.Call.Subject()) })
	return reach
}

// reach draws what else a fix's rules let run, less what the warnings have named.
func (v Renderer) reach(reach advise.Reach, warnings []advise.Note) HTML {
	drawn := v.samples("advice.reach.also", slices.DeleteFunc(slices.Concat(reach.Harmful, reach.Everyday), func(s advise.Sample) bool {
		return slices.ContainsFunc(warnings, func(n advise.Note) bool { return slices.Contains(n.Args, s.Call.Subject()) })
	}))
	for _, caveat := range v.Words.ReachCaveats(reach) {
		drawn += Tag("p", "aside").Of(Markup(caveat))
	}
	return drawn
}

// samples draws calls with what each does, under a sentence if the key names one.
func (v Renderer) samples(key string, samples []advise.Sample) HTML {
	var items HTML
	for _, s := range samples {
		items += Tag("li", "").Of(code(wording.CallLine(s.Call)), " ",
			Tag("span", "tag"+when(s.Effect.Harmful(), " unmet")).Of(v.Phrase("advice.effect."+string(s.Effect))))
	}
	return when(items != "", when(key != "", v.aside(key))+Tag("ul", "samples").Of(items))
}

// Remedy draws what stands before and after a remedy's fixes or rewrites: why no rule gives the call the
// wanted verdict, what was withheld, and which modes would do.
func (v Renderer) Remedy(remedy advise.Remedy, now *engine.Result) (opening, closing HTML) {
	switch {
	case remedy.Fixes != nil:
		return when(now.Provisional != "", Tag("p", "notice").Of(v.Phrase("advice.hookUnknown"))),
			when(remedy.Withheld != nil, Tag("div", "fix").Of(v.samples("advice.reach.withheld", remedy.Withheld)))
	case remedy.Attempt == nil:
		return Tag("p", "").Of(v.Headline(now)), ""
	}
	var modes HTML
	for _, mode := range remedy.Modes {
		modes += " " + code(string(mode))
	}
	why := v.samples("", remedy.Withheld)
	if why == "" {
		why = Tag("p", "").Of(Markup(v.Words.Cause(remedy.Attempt)))
	}
	return Tag("p", "").Of(Tag("strong", "").Of(Markup(v.Words.Note(remedy.Stuck)))) + why,
		when(modes != "", Tag("p", "").Of(v.Phrase("advice.stuck.modes"), modes))
}
