package advise

import (
	"strings"
	"testing"
)

func TestCheckUpTellsDeadRulesFromWorkingOnes(t *testing.T) {
	const dead = "error slip.lookalike => "
	for entry, want := range map[string]string{
		"deny Bash(mkfs.*)":            "",
		"deny Bash(fsck.* /dev/*)":     "",
		"deny Bash(python3.*)":         "",
		"deny Bash(./bin/deploy.*)":    "",
		"deny Bash(rm.*)":              "error slip.regex => Bash(rm*)",
		"deny Bash(sudo.*)":            "error slip.regex => Bash(sudo*)",
		"deny Bash(deploy.*)":          "warning slip.dotted => Bash(deploy*)",
		"deny Bash(rm\u200b *)":        dead + "Bash(rm *)",
		"deny \ufeffBash(rm *)":        dead + "Bash(rm *)",
		"deny Bash(rm \uff0a)":         dead + "Bash(rm *)",
		"deny Bash(rm\uff1a*)":         dead + "Bash(rm:*)",
		"deny Bash\uff08rm *\uff09":    dead + "Bash(rm *)",
		"deny Bash(rm \u2013rf *)":     dead + "Bash(rm -rf *)",
		"deny Bash(git\u00a0push *)":   dead + "Bash(git push *)",
		"deny Bash(\u0441url *)":       dead + "Bash(curl *)",
		"ask Bash(apt\u2011get *)":     dead + "Bash(apt-get *)",
		"deny Read(\uff5e/.ssh/**)":    dead + "Read(~/.ssh/**)",
		"deny Read(.env\u2060)":        dead + "Read(.env)",
		"deny Read(\u79d8/\uff0a)":     dead + "Read(\u79d8/*)",
		"deny mcp__db__drop\u200b":     dead + "mcp__db__drop",
		"allow Bash(make\u3000*)":      "warning slip.lookalike => Bash(make *)",
		"allow Bash(say \"a\u2013b\")": "",

		"deny Bash(git push \u2014force*)":       dead + "Bash(git push --force*)",
		"deny Bash(find * \u2013delete)":         dead + "Bash(find * -delete)",
		"deny WebFetch(domain\uff1aa.test)":      dead + "WebFetch(domain:a.test)",
		"deny Read(\u8d44\uff08\u65e7\uff09/**)": "",
		"deny Read(Tom\u2019s \u2013 notes/**)":  "",
		"deny Read(\u0441\u043e\u0440/**)":       "",
		"deny Read(caf\u00e9/**)":                "",
	} {
		_, text, _ := strings.Cut(entry, " ") // a restriction may stay beside its repair
		equal(t, entry, strings.Replace(describe(CheckUp(local(entry))), text+" + ", "", 1), want)
	}
}
