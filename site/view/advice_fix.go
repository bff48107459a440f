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

// diffs draws how the settings files differ between two scenarios.
func (v Renderer) diffs(before, after *scenario.Scenario) HTML {
	var all HTML
	for _, scope := range scenario.Scopes() {
		if before.Settings[scope] == after.Settings[scope] {
			continue
		}
		lines := advise.Diff(before.Settings[scope], after.Settings[scope])
		var drawn []HTML
		for _, line := range lines[:min(len(lines), maxDiffLines)] {
			tag := [...]string{"span", "ins", "del"}[max(strings.Index(" +-", line.Mark), 0)]
			drawn = append(drawn, Tag(tag, when(line.Mark == "", "elided")).Text(line.Mark+" "+line.Text))
		}
		_, existed := before.Settings[scope]
		all += Tag("figure", "diff").Of(
			Tag("figcaption", "").Of(code(v.Words.FileName(scope)), when(!existed, " "+Tag("span", "tag").Of(v.Phrase("advice.newFile")))),
			Tag("pre", "").Attr("tabindex", "0").Of(drawn...),
			when(len(lines) > maxDiffLines, Tag("p", "aside").Of(Markup(v.Words.Count("advice.more", len(lines)-maxDiffLines)))))
	}
	return all
}

// Fixes draws a dialog's content: each fix with its diff and consequences, and a button that applies it.
// aim indexes the call that the fixes are for, or is -1.
func (v Renderer) Fixes(before *scenario.Scenario, fixes []advise.Fix, previews []advise.Preview, aim int) HTML {
	var cards, confirm HTML
	for i, preview := range previews {
		changes := slices.DeleteFunc(slices.Clone(preview.Changes), func(c advise.Change) bool { return c.Call == aim })
		summary := "advice.changes" + when(aim >= 0, ".other") + when(len(changes) == 0, ".none")
		var warnings HTML
		for _, warning := range preview.Warnings[:min(len(preview.Warnings), wording.MaxProblems)] {
			warnings += Tag("p", "notice").Of(Tag("span", "").Of(code(warning.Args[0]), " ", Markup(v.Words.Note(warning))))
		}
		if preview.Loosens {
			confirm = Tag("label", "notice grave").Of(Tag("input", "").Attr("type", "checkbox").Flag("required", true).Void(),
				Tag("span", "").Of(v.Phrase("advice.confirm")))
		}
		if about := fixes[i].Code + ".about"; v.Words.Has(about) {
			warnings = v.aside(about) + warnings
		}
		cards += Tag("div", "fix").Of(
			when(len(fixes) > 1, Tag("h3", "").Of(Markup(v.Words.Note(fixes[i].Note)))),
			v.diffs(before, preview.After.Scenario), warnings, v.changes(changes, before.Calls, false),
			Tag("div", "panel-foot").Of(Tag("p", "aside").Of(Markup(v.Words.Count(summary, len(changes)))),
				Tag("button", "button"+when(i == 0, " primary")).Attr("value", strconv.Itoa(i)).Of(v.Phrase("advice.apply"))))
	}
	return confirm + cards
}

// Stuck draws why no rule gives a call the wanted verdict, and what can.
func (v Renderer) Stuck(remedy advise.Remedy, now *engine.Result) HTML {
	if remedy.Attempt == nil {
		return Tag("p", "").Of(v.Headline(now))
	}
	var modes HTML
	for _, mode := range remedy.Modes {
		modes += " " + code(string(mode))
	}
	return Tag("p", "").Of(Tag("strong", "").Of(Markup(v.Words.Note(remedy.Stuck)))) + Tag("p", "").Of(Markup(v.Words.Cause(remedy.Attempt))) +
		when(modes != "", Tag("p", "").Of(v.Phrase("advice.stuck.modes"), modes))
}
