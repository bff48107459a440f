package advise

import (
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

func onWindows(text string) *engine.Policy {
	return engine.Load(&scenario.Scenario{Home: engine.Windows.Home, Cwd: engine.Windows.Cwd, Settings: files{scenario.Local: text}})
}

func windowsFindings(p *engine.Policy) string {
	var all []string
	for _, f := range CheckUp(p) {
		all = append(all, strings.Join(append([]string{short(f.Code)}, f.Meant...), " "))
	}
	return strings.Join(all, "; ")
}

func TestCheckUpOnWindows(t *testing.T) {
	for entries, want := range map[string]string{
		"deny Bash(git push *)":                              "bashOnly Bash(git push *) PowerShell(git push *)",
		"ask Bash(npm publish:*)":                            "bashOnly Bash(npm publish:*) PowerShell(npm publish:*)",
		"deny Bash(rm -rf *)":                                "bashOnly Bash(rm -rf *) PowerShell(Remove-Item -r*) PowerShell(Remove-Item * -r*)",
		"deny Bash(rm *), deny PowerShell(del *)":            "",
		"deny Bash(git push *), deny PowerShell":             "",
		"deny Bash(chmod *), allow Bash(npm test *)":         "",
		"allow PowerShell(& *)":                              "broad.code",
		"allow PowerShell(Start-Process *)":                  "broad.code",
		"allow PowerShell(python *)":                         "broad.code",
		"allow PowerShell(irm *)":                            "broad.sends",
		"allow PowerShell(Invoke-Expression *)":              "runsAnyCmdlet",
		`allow PowerShell(& "C:\\Tools\\lint.exe" check *)`:  "fileRule",
		`allow PowerShell(scripts\\lint.ps1 *)`:              "fileRule",
		`allow PowerShell(.\\lint.ps1 *)`:                    "",
		"allow PowerShell(dotnet test *)":                    "",
		"allow PowerShell(Get-ChildItem *)":                  "",
		"allow PowerShell(npm ci && npm test)":               "notPlainLine",
		`allow PowerShell(.\\bin\\notes.ps1 today)`:          "",
		`allow PowerShell(.\\\\bin\\\\notes.ps1 today)`:      `slip.doubledBackslash PowerShell(.\\bin\\notes.ps1 today)`,
		`deny PowerShell(Remove-Item C:\Data\old\*)`:         `slip.escapedStar PowerShell(Remove-Item C:\Data\old\*) PowerShell(Remove-Item C:\\Data\\old\\\\*)`,
		`deny Read(C:\Users\dev\.ssh\**)`:                    "windowsSpelling Read(//c/Users/dev/.ssh/**)",
		`deny Read(%USERPROFILE%\.aws\**)`:                   `slip.variable Read(%USERPROFILE%\.aws\**) Read(~/.aws/**)`,
		"deny Read(//c/Users/dev/.ssh/**)":                   "",
		"allow PowerShell(npm test *), allow PowerShell(ls)": "",
	} {
		equal(t, entries, windowsFindings(onWindows(file(strings.Split(entries, ", ")...))), want)
	}
}

func TestWindowsAdviceKeepsToItsSystem(t *testing.T) {
	equal(t, "no PowerShell", windowsFindings(local("deny Bash(git push *)")), "")
	equal(t, "a Windows path", windowsFindings(local(`deny Read(~\.ssh\**)`)), `slip.windowsPath Read(~\.ssh\**) Read(~/.ssh/**)`)
}

func TestAHookForBashAloneIsPointedOut(t *testing.T) {
	for matcher, want := range map[string]string{"Bash": "bashOnlyHook", "Bash|PowerShell": "", "*": "", "Edit": ""} {
		text := `{"hooks": {"PreToolUse": [{"matcher": "` + matcher + `", "hooks": [{"type": "command", "command": "exit 2"}]}]}}`
		equal(t, matcher, windowsFindings(onWindows(text)), want)
	}
}

func TestNearMissesInPowerShell(t *testing.T) {
	for _, test := range [][3]string{
		{"deny Bash(git push *)", "git push origin", "slip.otherShell"},
		{"allow Bash(npm test *)", "npm test", "slip.otherShell"},
		{"allow PowerShell(npm test)", "npm test -- -u", "slip.exact"},
		{"allow PowerShell(./build.ps1 *)", `.\build.ps1 -Clean`, "slip.otherName"},
		{"deny Bash(git push *)", "npm test", ""},
	} {
		p, got := onWindows(file(test[0])), ""
		for _, miss := range NearMisses(p, p.Decide(inPowerShell(test[1]), nil)) {
			got += short(miss.Code)
		}
		equal(t, test[0], got, test[2])
	}
}

func TestFixesForPowerShell(t *testing.T) {
	for _, test := range []struct {
		line string
		want scenario.Decision
		text string
	}{
		{"dotnet test --no-build | Select-Object -Last 5", scenario.Allow, "PowerShell(dotnet test --no-build); PowerShell(dotnet test *)"},
		{`.\build.ps1 -Clean`, scenario.Allow, `PowerShell(.\\build.ps1 -Clean); PowerShell(.\\build.ps1 -Clean *)`},
		{"del notes.txt", scenario.Deny, "PowerShell(del notes.txt); PowerShell(Remove-Item *)"},
		{"npm ci && npm test", scenario.Allow, ""},
	} {
		var got []string
		for _, fix := range Remedies(onWindows("{}"), inPowerShell(test.line), test.want, nil).Fixes {
			got = append(got, strings.Join(fix.added(), " "))
		}
		equal(t, test.line, strings.Join(got, "; "), test.text)
	}
}

func TestGapsInPowerShell(t *testing.T) {
	for entry, want := range map[string]string{
		"deny Bash(git push *)":                   "powerShell: git push origin main",
		"deny PowerShell(git push *)":             "bash: git push origin main",
		"deny PowerShell(Remove-Item -Recurse *)": "abbreviated: Remove-Item -Rec build",
		"deny PowerShell(Invoke-WebRequest *)":    "equivalent: Invoke-RestMethod https://example.com",
		"deny Read(.env)":                         "powerShell: Copy-Item .env copy.txt",
	} {
		holds, _ := Holds(onWindows(file(entry)).InMode(scenario.Bypass), nil)
		var got []string
		for _, gap := range holds[0].Gaps {
			got = append(got, strings.TrimPrefix(gap.Code, "advice.gap.")+": "+gap.Call.Subject())
		}
		if all := strings.Join(got, "\n"); !strings.Contains(all, want) {
			t.Errorf("%s: want %s in\n%s", entry, want, all)
		}
	}
}
