package advise

import (
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

func missesOf(p *engine.Policy, call string) (misses []NearMiss, codes string) {
	misses = NearMisses(p, p.Decide(callOf(call), nil))
	for _, miss := range misses {
		codes += " " + short(miss.Code)
	}
	return misses, strings.TrimSpace(codes)
}

func TestNearMisses(t *testing.T) {
	for _, c := range [][3]string{
		{"allow Bash(git:* push)", "git --quiet push", "slip.colonInMiddle"},
		{"allow Bash(npm run:* --silent)", "npm run build --silent", "slip.colonInMiddle"},
		{"allow Bash(npm run test:*)", "npm run test:unit", "slip.wordEnd"},
		{"allow Bash(git commit-m *)", "git commit -m x", "miss.spacing"},
		{"allow Bash(npm test)", "npm test -- a", "slip.exact"},
		{"allow Bash(npm test)", "ls && npm test -- a", "slip.exact"},
		{"allow Bash(make *)", "DEBUG=1 make a", "miss.variable"},
		{"allow Bash(make *)", "sudo make a", "miss.wrapper"},
		{"allow Bash(make *)", "/usr/bin/make a", "miss.folder"},
		{"allow Bash(docker compose:*)", "docker-compose up", "miss.alias"},
		{"allow Bash(python3 scripts/*)", "python3 ./scripts/a.py", "miss.alias"},
		{"allow Bash(./bin/check *)", "bin/check a", "miss.alias"},
		{"allow Bash(Make *)", "make a", "miss.case"},
		{`allow Bash(git commit -m 'a')`, `git commit -m "a"`, "miss.quotes"},
		{"allow Bash(git push *)", "git -C . push", "miss.optionFirst"},
		{"allow Bash(git push origin *) ¦ allow Bash(git add *)", "git push fork main", "miss.closest"},
		{"deny Bash(git push *)", "git -C . push", "miss.optionFirst"},
		{"deny Bash(rm -rf *)", "rm -f -r a", "miss.order"},
		{"deny Bash(curl *)", "bash -c 'curl a.test'", "miss.script"},
		{"allow Read(/srv/data/**)", "Read: /srv/data/a", "slip.singleSlash"},
		{"allow Read(/srv/data/**)", "cat /srv/data/a", "slip.singleSlash"},
		{"allow Write(docs/**)", "Write: docs/a.md", "slip.notConsulted"},
		{"allow Write", "Edit: a.md", "slip.otherTool"},
		{"allow Edit(src/*.js)", "Edit: src/a/b.js", "slip.oneLevel"},
		{"allow Edit(src/**)", "Edit: web/src/b.js", "slip.topLevel"},
		{"deny Read(.ssh/**)", "Read: ~/.ssh/id", "slip.insideProject"},
		{"deny Edit(.env)", "Read: .env", "slip.otherPathToolEdit"},
		{"allow WebFetch(domain:a.test)", "WebFetch: https://docs.a.test", "slip.subdomain"},
		{"allow mcp__git-hub", "mcp__github__list: ", "slip.otherTool"},

		{"allow Bash(make *)", "make a", ""},
		{"allow Bash(make *)", "cargo build", ""},
		{"allow Bash(git status)", "git status -s", ""},
		{"deny Bash(git push *)", "git status", ""},
		{"allow Bash(rm a) ¦ deny Bash(rm *)", "rm a b", ""},
	} {
		p := local(strings.Split(c[0], " ¦ ")...)
		misses, codes := missesOf(p, c[1])
		equal(t, c[0]+" and "+c[1], codes, c[2])
		for _, miss := range misses {
			if got := miss.Fix.Preview(p, nil).After.Decide(callOf(c[1]), nil).Decision(); miss.Fix.Edits != nil && got != miss.Rule.List {
				t.Errorf("%s, repaired, gives %s %s", c[0], c[1], got)
			}
		}
	}
}

func TestNearMissesInFilesThatDoNotCount(t *testing.T) {
	rules, untrusted := file("allow Bash(make *)"), false
	for want, s := range map[string]*scenario.Scenario{
		"miss.notLoaded": {Settings: files{scenario.Local: `{"permissions": {"allow": ["Bash(ls)" "Bash(make *)"]}}`}},
		"miss.noWrapper": {Settings: files{scenario.Local: `{"allow": ["Bash(make *)"]}`}},
		"miss.untrusted": {Settings: files{scenario.Project: rules}, Trusted: &untrusted},
		"miss.overruled": {Settings: files{scenario.User: rules, scenario.Managed: `{"allowManagedPermissionRulesOnly": true}`}},
	} {
		misses, codes := missesOf(engine.Load(s), "make a")
		if equal(t, want, codes, want); codes == want && !strings.Contains(misses[0].Rule.Span.In(misses[0].Rule.File.Text), "Bash(make *)") {
			t.Errorf("%s points at %v", want, misses[0].Rule.Span)
		}
	}
}

func BenchmarkNearMisses(b *testing.B) {
	p := local(pile(2500)...)
	result := p.Decide(callOf("git push origin main"), nil)
	for b.Loop() {
		NearMisses(p, result)
	}
}
