package view

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/wording"
)

// Limits on what is drawn of hooks.
const (
	maxHooks     = 40
	streamLength = 8000
)

// missingFileCodes are the remarks whose subject is a path that the user can supply.
var missingFileCodes = []string{hook.GapMissingScript, "gap.missingFile", "script.wrongPath", "script.wrongPythonPath"}

// windowsTextCodes are the remarks whose subject is a script with bytes that only Windows expects.
var windowsTextCodes = []string{"gap.lineEndings", "script.byteOrderMark"}

// drawHooks draws a card for each hook that ran, or that seems to be wrong. The rest are folded.
func (v Renderer) drawHooks(r *engine.Result) HTML {
	var cards, idle []HTML
	for i, report := range r.Hooks {
		if report.Chosen || len(report.Mistakes) > 0 {
			cards = append(cards, v.drawHook(r, report, "hook"+strconv.Itoa(i)))
		} else if len(idle) < maxHooks {
			idle = append(idle, v.drawHook(r, report, ""))
		}
	}
	cards = cards[:min(len(cards), maxHooks)]
	if len(idle) > 0 {
		summary := Tag("summary", "").Of(Markup(v.Words.Count("hookCard.idle", len(idle))))
		cards = append(cards, Tag("details", "").Attr("data-key", "idle").Of(summary, Join(idle...)))
	}
	return Tag("div", "hooks").Around(cards...)
}

func (v Renderer) drawHook(r *engine.Result, report *hook.Report, key string) HTML {
	origin := wording.HandlerOrigin(report.Handler)
	content := []HTML{Tag("p", "hook-head").Of(
		Tag("code", "hook-name").Text(hook.Label(report.Handler)),
		Tag("span", "tag").Text(report.Handler.Event),
		v.drawExit(report),
		v.Jump(origin),
	)}
	remarks := wording.Mistakes(report)
	for _, mistake := range remarks {
		if mistake.Code == hook.RemarkLine {
			continue // it is drawn as a button
		}
		content = append(content, Tag("p", "mistake").Of(Markup(v.Words.Remark(mistake)), " ", v.Lesson(mistake.Code)))
	}
	meaning := when(report.Meaning.Code != "", Markup(v.Words.Remark(report.Meaning)))
	if report.Outcome != nil && report.Outcome.Gap.Code != "" && report.Outcome.Gap != report.Meaning {
		remarks = append(remarks, report.Outcome.Gap)
		meaning += HTML(wording.GapAfter(string(meaning))) + Markup(v.Words.Remark(report.Outcome.Gap))
	}
	content = slices.Insert(content, 1, Tag("p", "").Around(meaning), v.drawOverruling(r, report))
	if report.Chosen {
		content = append(content, v.drawOffers(append(remarks, report.Meaning)), v.drawStreams(report, key), v.drawStating(report, key))
	}
	return pointing(origin, Tag("div", classes("hook", tone(report.Effect)))).Of(content...)
}

func (v Renderer) drawExit(report *hook.Report) HTML {
	switch o := report.Outcome; {
	case o == nil || o.Gap.Code != "":
		return ""
	case o.TimedOut:
		return Tag("span", "tag exit").Of(v.Phrase("hookCard.timedOut"))
	case report.Stated:
		return Tag("span", "tag exit").Of(v.Phrase("hookCard.statedExit", strconv.Itoa(o.Exit)))
	default:
		return Tag("span", "tag exit").Of(v.Phrase("hookCard.exit", strconv.Itoa(o.Exit)))
	}
}

func (v Renderer) drawOverruling(r *engine.Result, report *hook.Report) HTML {
	if !slices.ContainsFunc(r.Steps, func(s engine.Step) bool { return s.Hook == report && wording.Overruled(r, s) }) {
		return ""
	}
	return Tag("p", "").Of(lead(v.Words.Say("hookCard.overruled"), v.Words.Cause(r)))
}

// drawOffers draws the ways on from remarks: an editor for a missing file, a conversion, or another try.
func (v Renderer) drawOffers(remarks []hook.Remark) HTML {
	var offers []HTML
	for _, remark := range remarks {
		offer := func(action, label string) {
			offers = append(offers, Action(action, "button small primary").Attr("value", remark.Subject).
				Of(v.Phrase(label, wording.Clip(path.Base(remark.Subject), wording.QuoteLength))))
		}
		switch {
		case remark.Code == "gap.runnerUnavailable":
			offers = append(offers, Action("retry", "button small").Of(v.Phrase("bench.retry")))
		case remark.Code == hook.RemarkLine:
			file, line := remark.Subject, ""
			if colon := strings.LastIndexByte(file, ':'); colon >= 0 {
				file, line = file[:colon], file[colon+1:]
			}
			offers = append(offers, Action("show-line", "button small").Attr("value", file).Attr("data-line", line).
				Of(v.Phrase("hookCard.showLine", line, wording.Clip(path.Base(file), wording.QuoteLength))))
		case v.posed:
		case slices.Contains(missingFileCodes, remark.Code):
			offer("edit-file", "hookCard.paste")
		case slices.Contains(windowsTextCodes, remark.Code):
			offer("convert-file", "hookCard.convert")
		}
		if !v.posed {
			offers = append(offers, v.drawSuppositions(remark))
		}
	}
	return Tag("p", "offers").Around(slices.Compact(offers)...)
}

// drawStreams shows what a hook printed, and folds what it was given.
func (v Renderer) drawStreams(report *hook.Report, key string) HTML {
	stream := func(text string) HTML {
		if text == "" {
			return Tag("span", "aside").Of(v.Phrase("hookCard.empty"))
		}
		return Tag("pre", "").Text(wording.Clip(text, streamLength))
	}
	row := func(name string, content HTML) HTML { return Tag("dt", "").Text(name) + Tag("dd", "").Of(content) }
	stdin := report.Stdin
	if parsed, err := jsontree.Parse(stdin); err == nil {
		stdin = parsed.Indented()
	}
	summary := Tag("summary", "").Of(v.Phrase("hookCard.stdin"))
	rows := row("stdin", Tag("details", "").Attr("data-key", key+".stdin").Of(summary, stream(stdin)))
	if o := report.Outcome; o != nil && o.Gap.Code == "" {
		rows += row("stdout", stream(o.Stdout)) + row("stderr", stream(o.Stderr))
	}
	return Tag("dl", "streams").Of(rows)
}
