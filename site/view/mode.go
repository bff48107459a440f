package view

import (
	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// drawMode draws how the session was started: its client, and its mode.
func (w *Workbench) drawMode() HTML {
	current, client := w.Policy.Mode, w.Scenario.StartedBy()
	if w.Options.locks(LockMode) {
		return Tag("span", "").Of(w.Phrase("client."+string(client)), " \u00b7 ", w.Phrase("mode.fixed", w.Words.ModeName(current)))
	}
	var clients, choices []HTML
	for _, c := range scenario.Clients() {
		clients = append(clients, Tag("option", "").Attr("value", string(c)).Flag("selected", c == client).Text(w.Words.Text("client."+string(c))))
	}
	clientMenu := Tag("select", "client-select").Attr("data-key", "client").Attr("aria-label", w.Words.Text("client.label")).Of(clients...)
	if !w.Options.Full {
		for _, mode := range scenario.Modes() {
			choices = append(choices, Tag("option", "").Attr("value", string(mode)).Flag("selected", mode == current).Text(w.Words.ModeName(mode)))
		}
		return clientMenu + Tag("label", "").Of(w.Phrase("mode.label"), " ", Tag("select", "mode-select").Attr("data-key", "mode").Of(choices...))
	}
	for _, mode := range scenario.Modes() {
		choices = append(choices, modeButton(mode, current).Attr("title", w.Words.Text("mode.about."+string(mode))).Text(w.Words.ModeName(mode)))
	}
	return Join(
		clientMenu,
		Tag("div", "segments").Attr("role", "group").Attr("aria-label", w.Words.Text("mode.label")).Of(choices...),
		when(w.Scenario.Mode != "", w.IconButton("unset-mode", "mode.unset")),
	)
}

// drawModeNotice says why the mode is not the one that was asked for, or that nothing asked for it.
func (w *Workbench) drawModeNotice() HTML {
	notice, explained := w.Words.ModeNotice(w.Policy)
	if !explained {
		return ""
	}
	offersManual := w.Policy.ModeIsBuiltIn && w.Policy.Mode == scenario.Auto && !w.Options.locks(LockMode)
	return Tag("p", classes("notice", when(offersManual, "calm"))).Of(Tag("span", "").Of(Markup(notice)),
		when(offersManual, Action("mode", "chip").Attr("value", string(scenario.Default)).Of(w.Phrase("mode.tryManual"))))
}

// drawCaveats draws what must be read with a verdict: the files that it goes without, since their editors
// may be out of sight, what else could change it, and what Manual mode or the sandbox makes of the call.
func (w *Workbench) drawCaveats(r *engine.Result) (caveats HTML) {
	for _, source := range when(w.Options.Full, w.Policy.Sources) {
		if !source.Loaded {
			caveats += Tag("p", "mistake").Of(w.Phrase("why.unloaded"+when(r.Client == scenario.Terminal, ".terminal"), w.Words.FileName(source.Scope)))
		}
	}
	for _, step := range r.Caveats() {
		caveats += Tag("p", "caveat doubt").Of(Markup(w.Words.Step(r, step)))
	}
	if manual := w.InManual; manual != nil && len(manual.Needs) == 0 {
		otherCause := manual.Steps[manual.Cause].Reason != r.Steps[r.Cause].Reason
		caveats += Tag("p", "caveat in-manual").Of(w.Phrase("why.inManual"), " ", w.Badge(manual.Decision()), " ",
			when(otherCause, Tag("span", "").Of(Markup(w.Words.Cause(manual)))))
	}
	return caveats + Tag("p", "caveat sandbox-limits").Around(wording.Sentences(w.Words.SandboxLimits(r), Markup))
}
