package advise

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// The pools are small, so that rules overlap often.
var (
	commands = []string{
		"git", "git add", "git add a", "git push", "git push -f", "npm", "npm run", "npm run test", "npm run test:unit", "python", "python a.py",
		"make", "make a", "make  a", "make $X", "make a > out", "make a &", "make a && git add", "make a | cat", "rm a", "rm /tmp/a", "rm *.log",
		"cat /srv/a/b", "cat .env", "timeout 5 make", "xargs make", "watch make", "find . -exec make ;", "sed -i s/a/b/ c", "done", "A=b make", "cd a",
	}
	paths = []string{".env", ".env*", "!.env", "src/**", "src/a", "/src/**", "**/a", "//srv/**", "//srv/a/**", "//srv/a/b", "~/**", "~/a", "!src"}
	odd   = []string{
		"Bash", "Bash(*)", "Read", "Read(*)", "Edit", "Write", "*", "Bash()", "bash(make)", "Bash:make.*", "mcp__a", "mcp__a__*", "mcp__a__b",
		"WebFetch", "WebFetch(domain:a.test)", "WebFetch(domain:*)", "Bash(make :*)", "Task", "Agent", "LS",
	}
	wrappings = []string{"%", "%", "% b", "% # c", "CI=1 %", "X=1 %", "sudo %", "nice %", "xargs %", "(%)", "ls; %", "% | cat", "% 2>&1", "% >/tmp/o", "PATH=x; %", "cd a && %"}
	others    = []string{
		"Read: .env", "Read: /srv/a/b", "Read: ~/a", "Grep: /srv/a", "Edit: src/a", "Write: /srv/a/b", "Write: .env", "Write: .git/config", "Write: a[1]*.txt",
		"mcp__a__b: ", "mcp__a__c: ", "WebFetch: https://a.test", "Agent: Explore", "LS: ",
	}
)

type dice struct{ *rand.Rand }

func (d dice) pick(from ...string) string { return from[d.IntN(len(from))] }

func (d dice) rule() string {
	switch d.IntN(8) {
	case 0:
		return d.pick(odd...)
	case 1, 2:
		return rule.Format(d.pick("Read", "Edit", "Write"), d.pick(paths...))
	}
	return rule.Format("Bash", d.pick("", "", "", "", "", "* ")+d.pick(commands...)+d.pick("", ":*", " *", "*", " * b"))
}

// file writes settings with one of the layouts that files come in.
func (d dice) file(rules int) string {
	var entries []string
	for range rules {
		entries = append(entries, d.pick("allow ", "allow ", "allow ", "allow ", "allow ", "allow ", "ask ", "deny ")+d.rule())
	}
	root, _ := jsontree.Parse(file(entries...))
	root.SetString("model", "\ud55c \U0001F600")
	if d.IntN(4) == 0 {
		return root.Compact()
	}
	return d.pick("", "\ufeff") + strings.NewReplacer("\n", d.pick("\n", "\r\n"), "\n  ", d.pick("\n  ", "\r\n\t")).Replace(root.Indented()) + d.pick("", "\n")
}

func (d dice) call() scenario.Call {
	if d.IntN(5) == 0 {
		return callOf(d.pick(others...))
	}
	return scenario.Bash(strings.Replace(d.pick(wrappings...), "%", d.pick(commands...), 1))
}

func (d dice) scenario() *scenario.Scenario {
	trusted := d.IntN(5) > 0
	s := &scenario.Scenario{Settings: files{scenario.Project: d.file(d.IntN(25))}, Trusted: &trusted, Mode: scenario.Modes()[d.IntN(6)]}
	if d.IntN(2) == 0 {
		s.Settings[scenario.Scope(d.pick("managed", "local", "user"))] = d.file(d.IntN(5))
	}
	return s
}

func TestTidyNeverChangesADecision(t *testing.T) {
	d, removed := dice{rand.New(rand.NewPCG(6, 1))}, 0
	for range 400 {
		s := d.scenario()
		tidy := Tidy(CheckUp(engine.Load(s)))
		tidied := tidy.Apply(s)
		removed += len(tidy.Edits)
		// A teammate has the same project file, and other personal files.
		for _, scope := range []scenario.Scope{scenario.Local, scenario.User} {
			if d.IntN(2) == 0 {
				s.Settings[scope] = d.file(3)
				tidied.Settings[scope] = s.Settings[scope]
			}
		}
		before, after := engine.Load(s), engine.Load(tidied)
		var calls []scenario.Call
		for range 40 {
			calls = append(calls, d.call())
		}
		for _, r := range before.Sources.In(scenario.Project).Rules {
			if text, _ := stem(r); isCommandRule(r) {
				calls = append(calls, scenario.Bash(text), scenario.Bash(strings.Replace(d.pick(wrappings...), "%", text, 1)))
			}
		}
		for _, mode := range []scenario.Mode{s.Mode, scenario.Default, scenario.Auto} {
			if changes, _ := Compare(before.InMode(mode), after.InMode(mode), calls, nil); changes != nil {
				t.Fatalf("in %s, %s changes after removing %s from %s", mode, calls[changes[0].Call].JSON().Compact(), describeFix(before, tidy), s.JSON().Compact())
			}
		}
	}
	if removed < 100 {
		t.Errorf("only %d rules were tidied away, too few to show anything", removed)
	}
}

// isSubsequence reports whether adding bytes to short can give long.
func isSubsequence(short, long string) bool {
	for i := 0; i < len(long) && short != ""; i++ {
		if long[i] == short[0] {
			short = short[1:]
		}
	}
	return short == ""
}

func ruleTexts(file *settings.File, skip func(*settings.Rule) bool) []string {
	var texts []string
	for _, r := range file.Rules {
		if !skip(r) {
			texts = append(texts, string(r.List)+" "+r.Text)
		}
	}
	return texts
}

// checkEdits holds a fix to its edits: the rules it names change, and no other byte but their separators.
func checkEdits(t *testing.T, p *engine.Policy, fix Fix) {
	t.Helper()
	after := engine.Load(fix.Apply(p.Scenario))
	for _, source := range p.Sources {
		named := func(r *settings.Rule) bool {
			return slices.ContainsFunc(fix.Edits, func(e Edit) bool { return e.Scope == source.Scope && e.At == r.Span })
		}
		edited, want := after.Sources.In(source.Scope), ruleTexts(source.File, named)
		count := len(want)
		for _, e := range fix.Edits {
			if e.Scope == source.Scope {
				count += len(e.New)
			}
		}
		kept := source.Text
		for _, r := range slices.Backward(source.Rules) {
			if named(r) {
				kept = strings.TrimRight(kept[:r.Span.Start], ","+jsonSpace) + strings.TrimLeft(kept[r.Span.End:], ","+jsonSpace)
			}
		}
		if !edited.Loaded || len(edited.Rules) != count || !isSubsequence(kept, edited.Text) || source.Scope == scenario.Managed && edited.Text != source.Text {
			t.Fatalf("%s turns %q into %q", describeFix(p, fix), source.Text, edited.Text)
		}
	}
}

func TestAFixDoesWhatItSaysAndKeepsEveryOtherByte(t *testing.T) {
	d, fixed := dice{rand.New(rand.NewPCG(6, 2))}, 0
	for range 600 {
		p, call, want := engine.Load(d.scenario()), d.call(), scenario.Decision(d.pick("allow", "ask", "deny"))
		for _, fix := range Remedies(p, call, want, nil).Fixes {
			fixed++
			checkEdits(t, p, fix)
			equal(t, describeFix(p, fix), string(fix.Preview(p, nil).After.Decide(call, nil).Decision()), string(want))
			if removes := slices.ContainsFunc(fix.Edits, func(e Edit) bool { return e.New == nil }); removes && !fix.Loosens {
				t.Errorf("%s removes a rule unconfirmed", describeFix(p, fix))
			}
		}
		for _, miss := range NearMisses(p, p.Decide(call, nil)) {
			checkEdits(t, p, miss.Fix)
		}
		findings := CheckUp(p)
		checkEdits(t, p, Tidy(findings))
		for _, group := range Groups(findings) {
			checkEdits(t, p, group.Fix())
		}
		for _, f := range findings {
			if f.Fix.Edits != nil && f.Fix.Edits[0].New == nil && f.Rule.List != scenario.Allow && short(f.Code) != "duplicate" {
				t.Errorf("%s would remove the %s rule %s", f.Code, f.Rule.List, f.Rule.Text)
			}
		}
	}
	if fixed < 200 {
		t.Errorf("only %d fixes were found", fixed)
	}
}

func TestAMemoChangesNoFinding(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(6, 3))}
	var memo Memo
	for range 300 {
		s := d.scenario()
		s.Cwd = d.pick("", "", "", "/srv")
		p := engine.Load(s)
		equal(t, s.JSON().Compact(), describe(memo.CheckUp(p)), describe(CheckUp(p)))
	}
}

func FuzzAdvice(f *testing.F) {
	for _, text := range slices.Concat(odd, []string{"Bash(git push:main)", `Read(.*\.a$)`, "Read({a,b})", "WebFetch(https://a)"}) {
		f.Add(text, "DEBUG=1 git -C . push && rm -fr a")
	}
	f.Fuzz(func(t *testing.T, text, command string) { adviseOn(t, text, command) })
}

func TestOddTextGetsSoundEdits(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(6, 4))}
	jumble := func() (text string) {
		for range d.IntN(6) {
			text += d.pick("Bash", "Read", "WebFetch", "mcp__", "domain:", "git", "rm", "-rf", " ", " ", "*", ":*", ":", ".", "/", "./", "..", "~",
				"(", ")", "{", ",", "}", "|", "\\", "'", `"`, "^", "$", "!", "\n", "A=", "\ud55c")
		}
		return text
	}
	for range 1500 {
		adviseOn(t, jumble(), jumble())
	}
}

func adviseOn(t *testing.T, text, command string) {
	t.Helper()
	p := local("allow "+text, "deny "+text, "deny Bash("+text+")", "deny Read("+text+")", "ask WebFetch("+text+")")
	if len(p.Sources[0].Rules) != 5 {
		return
	}
	for _, finding := range CheckUp(p) {
		checkEdits(t, p, finding.Fix)
	}
	holds, _ := Holds(p, nil)
	for _, hold := range holds {
		checkEdits(t, p, hold.Tighter)
	}
	Complete(text)
	for _, call := range []scenario.Call{scenario.Bash(command), scenario.NewCall("Write", command)} {
		for _, miss := range NearMisses(p, p.Decide(call, nil)) {
			checkEdits(t, p, miss.Fix)
		}
		for _, fix := range Remedies(p, call, settings.Lists()[len(command)%3], nil).Fixes {
			checkEdits(t, p, fix)
		}
	}
}
