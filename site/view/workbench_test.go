package view_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"permplay/content"
	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/reference"
	"permplay/engine/scenario"
	"permplay/engine/wording"
	"permplay/site/view"
)

func english(t *testing.T) view.Renderer {
	t.Helper()
	messages, err := content.Messages(content.FS, content.English)
	if err != nil {
		t.Fatal(err)
	}
	return view.Renderer{Words: messages, Root: "../"}
}

// failingHooks decides a call as if every hook had exited with 1.
func failingHooks(p *engine.Policy, call scenario.Call) *engine.Result {
	for outcomes := (hook.Outcomes{}); ; {
		r := p.Decide(call, outcomes)
		if len(r.Needs) == 0 {
			return r
		}
		for _, run := range r.Needs {
			outcomes[run.Key] = hook.Outcome{Exit: 1, Stderr: run.Command}
		}
	}
}

func bench(t *testing.T, options view.Options, text string) *view.Workbench {
	t.Helper()
	s, err := scenario.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return view.NewWorkbench(english(t), s, options, failingHooks)
}

// found returns what a pattern's group matches, in order.
func found(pattern string, html view.HTML) []string {
	var all []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(html), -1) {
		all = append(all, match[1])
	}
	return all
}

func TestEveryRecordedCallIsDrawnWhole(t *testing.T) {
	families, err := reference.Families()
	if err != nil {
		t.Fatal(err)
	}
	renderer := english(t)
	tags, unfilled := regexp.MustCompile(`<[^>]*>`), regexp.MustCompile("`\\{(\\d|part|rule|file)\\}`")
	for _, family := range families {
		for _, s := range family.Scenarios {
			for _, r := range view.NewWorkbench(renderer, s, view.Options{}, failingHooks).Results {
				subject, html := r.Call.Subject(), string(renderer.Explain(r, false))
				_, drawn, _ := strings.Cut(html, `<p class="command">`)
				drawn, _, _ = strings.Cut(drawn, "</p>")
				if drawn = tags.ReplaceAllString(drawn, ""); len(subject) < 4000 && drawn != string(view.Escape(subject)) {
					t.Fatalf("%s: %q is drawn as %q", reference.ID(s), subject, drawn)
				}
				if text := renderer.Words.ExplainText(r); unfilled.MatchString(text) && !strings.Contains(subject, "{") {
					t.Fatalf("%s: a placeholder is left in\n%s", reference.ID(s), text)
				}
				if i := slices.IndexFunc(r.Steps, func(step engine.Step) bool { return !renderer.Words.Has(string(step.Reason)) }); i >= 0 {
					t.Fatalf("%s has no wording", r.Steps[i].Reason)
				}
			}
		}
	}
}

func TestLanesEndWhereTheirPartIsSettled(t *testing.T) {
	for _, test := range []struct {
		mode, command string
		want          []string
	}{
		{"default", "make a", []string{`4"allow`}},
		{"default", "make a && touch b", []string{`4"allow`, `4"ask`}},
		{"default", "make a; rm b", []string{`4"allow`, `1"deny`}},
		{"dontAsk", "make a && touch b", []string{`4"allow`, `4"ask`, `5"deny`}},
	} {
		w := bench(t, view.Options{}, `{"settings":{"local":{"permissions":{"allow":["Bash(make *)"],"deny":["Bash(rm *)"]}}},
			"mode":"`+test.mode+`","calls":[{"tool":"Bash","input":{"command":"`+test.command+`"}}]}`)
		ends := found(`station end" data-station="(\d"[^/]*)"></i>`, w.Slots()["why"])
		for i, end := range ends {
			ends[i] = end[:2] + end[strings.LastIndexByte(end, '-')+1:]
		}
		if !slices.Equal(ends, test.want) {
			t.Errorf("%s in %s: lanes end at %v, want %v", test.command, test.mode, ends, test.want)
		}
	}
}

func TestRulesThatLostAreShownWithTheirLine(t *testing.T) {
	w := bench(t, view.Options{}, `{"trusted":true,"calls":[{"tool":"Bash","input":{"command":"aws s3 ls"}}],"settings":{
		"local":{"permissions":{"allow":["Bash(aws s3 *)"]}},"project":{"permissions":{"deny":["Read(a)","Bash(aws *)"]}}}}`)
	text := w.Words.ExplainText(w.Results[0])
	for _, want := range []string{"Blocked.", "(.claude/settings.json:5, decides)", "(.claude/settings.local.json:4, overruled)"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
}

func TestAnUnknownHookStandsAtItsOwnStage(t *testing.T) {
	w := bench(t, view.Options{}, `{"calls":[{"tool":"Bash","input":{"command":"ls"}}],
		"settings":{"local":{"hooks":{"PreToolUse":[{"hooks":[{"type":"http","url":"http://localhost/a"}]}]}}}}`)
	text := w.Words.ExplainText(w.Results[0])
	if !regexp.MustCompile(`(?s)Runs, unless .*read-only.*\n  Hooks: [^\n]*decides\)\n  Approval: `).MatchString(text) {
		t.Error(text)
	}
}

func TestOnlyShownVerdictsCarryTheirDecision(t *testing.T) {
	const calls = `{"calls":[{"tool":"Bash","input":{"command":"ls"}},{"tool":"Bash","input":{"command":"make"}}]}`
	for _, test := range []struct {
		options view.Options
		want    []string
	}{
		{view.Options{Full: true, Modes: true}, []string{"allow", "ask"}},
		{view.Options{Modes: true}, []string{"allow", "ask"}},
		{view.Options{Hidden: []int{0}}, []string{"ask"}},
	} {
		if got := found(`data-decision="(\w*)"`, bench(t, test.options, calls).HTML()); !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %v, want %v", test.options, got, test.want)
		}
	}
	if html := bench(t, view.Options{Hidden: []int{0, 1}}, calls).HTML(); len(found(`(is-allow|is-ask|read-only)`, html)) > 0 {
		t.Errorf("a hidden verdict shows in %s", html)
	}
}

func TestMarkupStaysText(t *testing.T) {
	text := strings.ReplaceAll(`{"home":"/X","allowedTools":["X"],"files":{"X":"X"},"symlinks":{"X":"X"},"X":1,
		"settings":{"user":"X","local":{"permissions":{"ask":["Bash(X)","X"]},"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"X"}]}]}}},
		"calls":[{"tool":"Bash","input":{"command":"X","X":"X"}},{"tool":"X","input":{}},{"tool":"Read","input":{"file_path":"X"}}]}`,
		"X", `\"'><evil a=\"\n`+"```"+`\n[x](y) \u001b[2J`)
	for selected := range 3 {
		w := bench(t, view.Options{Full: selected > 0, Selected: selected}, text)
		if html := w.HTML(); strings.Contains(string(html), "<evil") || !strings.Contains(string(html), "&lt;evil") {
			t.Errorf("markup got through, or was dropped: %s", html)
		}
		if plain := w.Words.ExplainText(w.Selected()); strings.Contains(plain, "\x1b") {
			t.Errorf("an escape code got through: %q", plain)
		}
		if markdown := w.Words.ExplainMarkdown(w.Selected()); strings.Contains(markdown, "\n```") || strings.Contains(markdown, "\n[x]") {
			t.Errorf("text broke out of its line: %s", markdown)
		}
	}
}

func TestARefusedSubagentIsNotSaidToRun(t *testing.T) {
	slots := bench(t, view.Options{Full: true}, `{"settings": {"project": {"permissions": {"deny": ["Agent(Explore)"]}}},
		"calls": [{"tool": "Agent", "input": {"subagent_type": "Explore"}}]}`).Slots()
	if shown := string(slots["verdict.0"] + slots["why"]); !strings.Contains(shown, `data-decision="allow">Refused`) || regexp.MustCompile(`(?i)\bruns\b`).MatchString(shown) {
		t.Error(shown)
	}
}

func TestSentencesTakeNoSpaceAfterAFullWidthStop(t *testing.T) {
	words := wording.Catalogue{"wide": "a\u3002", "narrow": "b."}
	if got := wording.Sentences([]wording.Message{words.Say("wide"), words.Say("narrow"), words.Say("narrow")}, wording.Message.Text); got != "a\u3002b. b." {
		t.Error(got)
	}
}
