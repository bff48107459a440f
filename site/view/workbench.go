package view

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/span"
	"permplay/engine/tool"
	"permplay/engine/wording"
)

// maxFilePanes bounds the other files, such as hook scripts, that show unasked.
const maxFilePanes = 6

// Editable returns a scenario's JSON with each settings file as its exact text, as editors hold it.
func Editable(s *scenario.Scenario) *jsontree.Value {
	files := jsontree.NewObject()
	for _, scope := range scenario.Scopes() {
		if text, present := s.Settings[scope]; present {
			files.SetString(string(scope), text)
		}
	}
	return s.JSON().Set("settings", files)
}

// HTML draws the whole workbench, complete without a script; site/web/src/bench wakes it up.
func (w *Workbench) HTML() HTML {
	slots := w.Slots()
	state := jsontree.NewObject().Set("scenario", Editable(w.Scenario)).Set("options", w.Options.JSON())
	return Tag("div", classes("bench", when(w.Options.Full, "full"), when(!w.Options.Full, "compact"))).Attr("data-bench", state.Compact()).Of(
		Tag("div", "bench-alerts").Attr("role", "status").Attr("data-failed", w.Words.Text("bench.loadFailed")).
			Attr("data-retry", w.Words.Text("bench.retry")).Of(),
		w.drawFiles(slots),
		Tag("div", "bench-main").Of(
			w.drawCalls(slots),
			Tag("div", "box explanation").Of(slots.draw("div", "", "why"),
				when(w.Options.Full, Tag("div", "advice call-advice").Attr("data-advice", "call").Of())),
		),
		Tag("div", "bench-foot").Attr("data-place", "foot").Of(w.Foot),
		Tag("p", "visually-hidden announcer").Attr("aria-live", "polite").Of(),
	)
}

// place is an empty element that a page's script may fill.
func place(name string) HTML { return Tag("div", "").Attr("data-place", name).Of() }

// heading titles a box. Only the playground's boxes are sections of their page.
func (w *Workbench) heading(key string) HTML {
	if w.Options.Full {
		return Tag("h2", "box-title").Of(w.Phrase(key))
	}
	return Tag("span", "box-title").Of(w.Phrase(key))
}

func (w *Workbench) drawFiles(slots Slots) HTML {
	var lit wording.Origin
	if r := w.Selected(); r != nil {
		lit = wording.OriginOf(r.Steps[r.Cause])
	}
	var panes, adders []HTML
	for _, scope := range scenario.Scopes() {
		name := string(scope)
		text, present := w.Scenario.Settings[scope]
		if present {
			var at span.Span
			if lit.File != nil && lit.File.Scope == scope {
				at = lit.Span
			}
			panes = append(panes, w.drawPane(slots, name, w.Words.Text("scope."+name), drawCode(text, true, at)))
		}
		adders = append(adders, Action("add-file", "chip").Attr("value", name).Attr("title", w.Words.Text("scope."+name+".about")).
			Flag("hidden", present).Of(Tag("i", "icon icon-add").Of(), w.Phrase("scope."+name)))
	}
	settingsPanes := len(panes)
	for _, path := range slices.Sorted(maps.Keys(w.Scenario.Files)) {
		if text := w.Scenario.Files[path]; text != "" && len(panes) < settingsPanes+maxFilePanes {
			name := "file:" + path
			slots["path."+name] = Escape(wording.ShortPath(w.Scenario, path))
			panes = append(panes, w.drawPane(slots, name, w.Words.Text("file.other"), drawCode(text, false, span.Span{})))
		}
	}
	head := Tag("div", "box-head").Of(w.heading("bench.settings"),
		Tag("div", "adders").Attr("role", "group").Attr("aria-label", w.Words.Text("file.add")).Of(adders...))
	return Tag("div", "box files").Of(
		when(w.Options.Full, head),
		w.OverFiles,
		Tag("div", "panes").Attr("data-limit", strconv.Itoa(maxFilePanes)).Attr("data-empty", w.Words.Text("bench.noSettings")).Of(panes...),
		Tag("template", "new-pane").Of(w.drawPane(nil, "", "", "")),
		slots.draw("div", "facts", "facts"),
		Tag("div", "").Attr("data-place", "under-files").Of(w.UnderFiles),
	)
}

func (w *Workbench) drawPane(slots Slots, name, kind string, code HTML) HTML {
	buttons := Tag("span", "pane-buttons").Of(
		w.IconButton("copy-file", "file.copy"), w.IconButton("save-file", "file.download"), w.IconButton("remove-file", "file.remove"))
	return Tag("div", "pane").Attr("data-pane", name).Of(
		Tag("div", "pane-head").Of(
			Tag("span", "pane-kind").Text(kind),
			slots.draw("code", "pane-path", "path."+name),
			Tag("span", "tag lock").Flag("hidden", !w.Options.locks(strings.TrimPrefix(name, "file:"))).Of(w.Phrase("file.locked")),
			slots.draw("span", "pane-status", "status."+name),
			when(w.Options.Full, buttons),
		),
		Tag("div", "code").Of(code),
		slots.draw("div", "", "problems."+name),
	)
}

func (w *Workbench) drawCalls(slots Slots) HTML {
	rows := make([]HTML, len(w.Scenario.Calls))
	for i, call := range w.Scenario.Calls {
		rows[i] = w.drawRow(slots, i, call)
	}
	compare := Action("compare", "chip").Attr("aria-pressed", strconv.FormatBool(w.Options.Modes)).Of(w.Phrase("mode.compare"))
	return Tag("div", "box calls").Of(
		Tag("div", "box-head").Of(w.heading("bench.calls"), slots.draw("div", "mode", "mode")),
		slots.draw("div", "notices", "notices"),
		place("over-calls"),
		when(w.Options.Full, w.drawListTools(slots)),
		Tag("ol", "rows").Attr("data-subjects", Subjects()).Attr("data-limit", strconv.Itoa(scenario.MaxCalls)).Of(rows...),
		Tag("template", "new-row").Of(w.drawRow(nil, -1, scenario.Bash(""))),
		Tag("div", "calls-foot").Of(
			Action("add-call", "chip").Flag("hidden", w.Options.locks(LockCalls)).Of(Tag("i", "icon icon-add").Of(), w.Phrase("row.add")),
			when(w.Options.Full, compare),
			Tag("span", "version").Of(w.Phrase("bench.version", engine.Version)),
		),
	)
}

func (w *Workbench) drawRow(slots Slots, i int, call scenario.Call) HTML {
	n, selected := strconv.Itoa(i), i >= 0 && i == w.Options.Selected
	return Tag("li", classes("row", when(selected, "selected"))).Of(
		Action("select", "row-verdict").Attr("aria-pressed", strconv.FormatBool(selected)).Attr("data-slot", "verdict."+n).
			Of(cmp.Or(slots["verdict."+n], w.pending())),
		w.drawTool(call.Tool),
		Tag("span", "subject").Of(Tag("code", "").Text(wording.Subject(call))),
		slots.draw("span", "row-flags", "flags."+n),
		Tag("span", "row-buttons").Flag("hidden", w.Options.locks(LockCalls)).
			Of(when(w.Options.Full, w.IconButton("input", "row.input")), w.IconButton("remove-call", "row.remove")),
		slots.draw("div", "row-note", "note."+n),
	)
}

func (w *Workbench) drawTool(called string) HTML {
	known := tool.Named(called).Subject != ""
	if !w.Options.Full {
		return Tag("span", "tool").Text(when(known && called != tool.Bash, called))
	}
	var choices []HTML
	for _, name := range tools {
		choices = append(choices, Tag("option", "").Flag("selected", name == called).Text(name))
	}
	other := Tag("option", "").Flag("value", true).Flag("selected", !known).Of(w.Phrase("row.otherTool"))
	return Tag("select", "tool").Attr("aria-label", w.Words.Text("row.tool")).Of(append(choices, other)...)
}

// Subjects returns, as JSON, the key of each tool's main input.
func Subjects() string {
	subjects := jsontree.NewObject()
	for _, called := range tools {
		subjects.SetString(called, tool.Named(called).Subject)
	}
	return subjects.Compact()
}

// tools are those that a call's menu offers: the ones with a main input. Any other is typed by name.
var tools = func() (names []string) {
	for _, t := range tool.All() {
		if t.Subject != "" {
			names = append(names, t.Names()...)
		}
	}
	return names
}()
