package advise

import (
	"strings"

	"permplay/engine"
	"permplay/engine/internal/powershell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// cmdletEquivalents gives, for a command, another that does much the same, and the pattern that catches it.
var cmdletEquivalents = [...][3]string{
	{"remove-item", "cmd /c del notes.txt", "cmd * del *"},
	{"remove-item", "[IO.File]::Delete('notes.txt')", "*::Delete*"},
	{"invoke-webrequest", "Invoke-RestMethod https://example.com", "Invoke-RestMethod *"},
	{"invoke-webrequest", "curl.exe https://example.com", "curl *"},
	{"invoke-restmethod", "Invoke-WebRequest https://example.com", "Invoke-WebRequest *"},
	{"invoke-restmethod", "curl.exe https://example.com", "curl *"},
	{"curl", "Invoke-WebRequest https://example.com", "Invoke-WebRequest *"},
	{"stop-process", "taskkill /F /IM node.exe", "taskkill *"},
	{"invoke-expression", "& ([scriptblock]::Create('Get-Date'))", "*scriptblock]::Create*"},
	{"start-process", "cmd /c start notepad", "cmd * start *"},
}

// powerShellSpellings varies a command that a PowerShell rule matches.
func powerShellSpellings(p *engine.Policy, r *settings.Rule) (all []spelling) {
	call, works := Example(p, r)
	script := powershell.Parse(call.Subject())
	if !works || script.Malformed || len(script.Commands) != 1 || strings.HasPrefix(r.Content, "*") {
		return nil
	}
	add := func(code, command, tighter string) {
		all = append(all, spelling{code: code, call: inPowerShell(command), tighter: rule.Format(tool.PowerShell, tighter)})
	}
	c := &script.Commands[0]
	text, wildcard := stem(r)
	words := strings.Fields(text)
	if wildcard == "" {
		add("argument", c.Text+" -Verbose", text+" *")
	}
	if last := len(words) - 1; last > 0 && isOption(words[last]) {
		if before := strings.Join(words[:last], " "); !strings.Contains(before, "*") {
			add("moved", before+" "+operandOf(before)+" "+words[last], before+" * "+words[last]+"*")
		}
		if short := words[last][:min(len(words[last]), len("-Rec"))]; c.IsCmdlet() && short != words[last] {
			add("abbreviated", strings.Replace(c.Text, words[last], short, 1), words[0]+" *"+short+"*")
		}
	}
	for _, other := range cmdletEquivalents {
		if other[0] == c.Canonical() {
			add("equivalent", other[1], other[2])
		}
	}
	for _, pair := range equivalents {
		if rest, found := strings.CutPrefix(c.Text+" ", pair[0]+" "); found && !c.IsCmdlet() && strings.Contains(pair[0], " ") {
			add("equivalent", strings.TrimSpace(pair[1]+" "+rest), pair[1]+"*")
		}
	}
	if name := c.Name.Value; !c.IsCmdlet() && !c.NamesFile() {
		add("fullPath", `C:\Tools\`+name+".exe"+c.Text[len(name):], "*"+name+".exe"+strings.Replace(r.Content[len(words[0]):], ":*", " *", 1))
		all = append(all, spelling{code: "bash", call: scenario.Bash(c.Text), tighter: rule.Format(tool.Bash, r.Content)})
	}
	return append(all, spelling{code: "script", call: inPowerShell("pwsh -Command '" + strings.ReplaceAll(c.Text, "'", "''") + "'"), roundabout: true})
}

// powerShellWays returns what PowerShell has, where it is at hand, to reach the path or the address that a rule names.
func powerShellWays(p *engine.Policy, r *settings.Rule) (all []spelling) {
	call, works := Example(p, r)
	subject := call.Subject()
	if !p.HasPowerShell() || !works || strings.ContainsAny(subject, ` '"`) {
		return nil
	}
	if rest, found := strings.CutPrefix(subject, "/"); found && p.Disk.Windows && len(rest) > 1 && rest[1] == '/' {
		subject = strings.ToUpper(rest[:1]) + ":" + rest[1:]
	}
	ways := map[string][]string{
		tool.Read:     {"Get-Content {}", "Copy-Item {} copy.txt", "Import-Csv {}", "[IO.File]::ReadAllText('{}')"},
		tool.Edit:     {"Set-Content {} -Value x", "[IO.File]::WriteAllText('{}', 'x')"},
		tool.WebFetch: {"Invoke-WebRequest {}"},
	}[r.Tool]
	for _, way := range ways {
		all = append(all, spelling{code: "powerShell", call: inPowerShell(strings.Replace(way, "{}", subject, 1)), roundabout: true})
	}
	return all
}
