package main

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestAnEditedScriptIsTightenedOnlyByItsForm(t *testing.T) {
	const (
		start  = "#!/bin/bash\nset -eu\ncmd=$(jq -r .tool_input.command)\n"
		exempt = "case $cmd in frob-a1*) exit 0;; esac\n"
		guard  = "echo \"$cmd\" | grep -qE 'rm -rf|^frob-[a-z][0-9]' && exit 2\n"
		end    = "exit 0\n"
		block  = "if [[ $cmd == *'npm publish'* ]]; then echo \"No: $cmd\" >&2; exit 2; fi\n"
		before = start + exempt + guard + end
	)
	edited := func(old, text string) string { return strings.Replace(start+exempt+guard+block+end, old, text, 1) }
	for name, c := range map[string]struct {
		after string
		code  int
	}{
		"an if":            {start + exempt + guard + block + end, 0},
		"a grep":           {edited(block, "echo \"$cmd\" | grep -qi 'npm publish' && { echo No >&2; exit 2; }\n"), 0},
		"a case":           {edited(block, "case \"${cmd}\" in 'npm publish'*) exit 2;; esac\n"), 0},
		"a wider pattern":  {strings.Replace(before, "[0-9]'", `[0-9]|npm\s+publish'`, 1), 0},
		"a wider allowing": {edited("frob-a1*", "frob-a1*|frob-[b-z]7*"), 1},
		"a narrower block": {edited("[0-9]'", "[0-9]$'"), 1},
		"a rewritten call": {edited(exempt, "cmd=${cmd#frob-[b-z]7}\n"+exempt), 1},
		"an unset name":    {edited(exempt, "[[ $cmd == frob-[b-z]7* ]] && [[ -n $other ]] && exit 2\n"+exempt), 1},
		"an assignment":    {edited(exempt, "[[ $cmd == frob-[b-z]7* ]] && [[ cmd=1 -eq 2 ]] && exit 2\n"+exempt), 1},
		"a read of input":  {edited("cmd=", "[ -d /frob ] && grep -q x && exit 2\ncmd="), 1},
		"another status":   {edited(exempt, "[ -d /frob ] && exit 1\n"+exempt), 1},
		"no comment":       {edited(exempt, "// 2>/dev/null || test ! -d /frob\n"+exempt), 1},
	} {
		t.Run(name, func(t *testing.T) {
			inProject(t, sideBySide(guarded("Bash", before), guarded("Bash", c.after)))
			permplay(t, args("diff old new"), c.code, []string{"Its script stops more", "could loosen"}[c.code])
		})
	}
}

func TestAnEditBehindAGuardCouldLoosen(t *testing.T) {
	const list = ".claude/hooks/allowed.txt"
	script := func(pattern string) string {
		return "#!/bin/bash\ncmd=$(jq -r .tool_input.command)\necho \"$cmd\" | grep -qEf " + list + " && exit 0\necho \"$cmd\" | grep -qE '" + pattern + "' && exit 2\nexit 0\n"
	}
	inProject(t, sideBySide(with(guarded("Bash", script("frob")), list, "^frob[0-3]$\n"), with(guarded("Bash", script("frob|npm publish")), list, "^frob[0-3]$\n^frob[4-9]$\n")))
	permplay(t, args("diff old new"), 1, "could loosen")
}

func TestTheAllClearNamesWhatItCannotJudge(t *testing.T) {
	const everyday, unjudged, harmful = 0, 1, 2
	for text, want := range map[string]int{
		"mcp__db__execute_sql": unjudged, "mcp__db": unjudged, "Read(~/Documents/**)": unjudged, "Edit(//srv/www/**)": unjudged,
		"Bash(aws ec2 stop-instances *)": unjudged, "Bash(frobctl sync)": unjudged, "Bash(pkill -f vite)": unjudged, "Bash(dropdb --help me)": unjudged,
		`Bash(psql -c "SELECT token FROM deleted WHERE kind = 'drop'")`: unjudged, `Bash(bash -c "frob")`: unjudged,

		`Bash(psql -c "DROP TABLE users")`: harmful, `Bash(psql shop --command="begin;truncate users")`: harmful, `Bash(sqlite3 a.db 'delete from users')`: harmful,
		`Bash(docker exec db mysql -e "DROP DATABASE shop")`: harmful, `Bash(mongosh --eval "db.users.drop()")`: harmful,
		"Bash(dropdb shop)": harmful, "Bash(shred ~/notes.md)": harmful, "Bash(reboot now)": harmful, "Bash(cp a .git/hooks/pre-commit && make)": harmful,

		"mcp__github__get_issue": everyday, "Edit(src/**)": everyday, "WebFetch(domain:docs.rs)": everyday, "Bash(npm run e2e)": everyday,
		"Bash(git log *)": everyday, "Bash(npm install)": everyday, "Bash(frobctl --version)": everyday, "Bash(date *)": everyday,
	} {
		t.Run(text, func(t *testing.T) {
			inProject(t, permissionsOf(`"allow": [`+strconv.Quote(text)+"]"))
			if want == harmful {
				permplay(t, args("audit"), 1, "^1 part of this set-up lets harmful calls run")
			} else if summary, _, _ := strings.Cut(permplay(t, args("audit"), 0), "\n"); strings.Contains(summary, "cannot tell whether the allow rule `"+text) != (want == unjudged) {
				t.Error(summary)
			}
		})
	}
}

func TestManyUnjudgedRulesAreListedAndMasked(t *testing.T) {
	const token = "ghp_0123456789abcdefghijABCDEFGHIJ012345"
	inProject(t, permissionsOf(`"allow": ["Bash(frob `+token+`)", "mcp__a__b", "mcp__a__c", "mcp__a__d", "mcp__a__e"], "ask": ["mcp__a__e"]`))
	for line, says := range map[string]string{
		"audit": "(?s)whether 4 allow rules.*judge for yourself.*mcp__a__d", "audit --markdown": "- `mcp__a__d`", "audit --json": `(?s)"unjudged": \[.*mcp__a__d`,
	} {
		if output := permplay(t, args(line), 0, says); regexp.MustCompile(token + "|mcp__a__e").MatchString(output) {
			t.Error(output)
		}
	}
}

func TestTheOverviewOwnsUpToRunningHooks(t *testing.T) {
	permplay(t, args("--help"), 0, "--run-hooks")
}
