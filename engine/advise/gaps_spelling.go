package advise

import (
	"path"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// spelling is another way to make a call.
type spelling struct {
	code string
	call scenario.Call
	// tighter is a rule that may catch it, or "".
	tighter string
	// roundabout spellings are worth a mention only if nobody is asked.
	roundabout bool
}

// spellings returns other ways to do what a rule names, or none if it knows none.
func spellings(p *engine.Policy, r *settings.Rule) []spelling {
	if isCommandRule(r) {
		return commandSpellings(p, r)
	}
	if isPowerShellRule(r) {
		return powerShellSpellings(p, r)
	}
	call, works := Example(p, r)
	subject := call.Subject()
	roundabout := func(code, command string) spelling {
		return spelling{code: code, call: scenario.Bash(command), roundabout: true}
	}
	switch {
	case !works:
		return nil
	case r.Tool == tool.WebFetch:
		all := []spelling{roundabout("shell", "curl "+subject), roundabout("shell", "wget "+subject)}
		if host, named := strings.CutPrefix(r.Content, "domain:"); named && !strings.Contains(host, "*") {
			all = append(all, spelling{code: "subdomain", call: scenario.NewCall(r.Tool, "https://www."+host), tighter: rule.Format(r.Tool, "domain:*."+host)})
		}
		return all
	case r.Form == rule.WholeTool && ascii.Listed("Edit Write", r.Tool):
		return []spelling{
			{code: "otherTool", call: scenario.NewCall(tool.Edit, filler), tighter: tool.Edit},
			{code: "otherTool", call: scenario.NewCall(tool.Write, filler), tighter: tool.Write},
			roundabout("shell", "sed -i s/a/b/ "+filler), roundabout("shell", "echo x > "+filler),
		}
	case r.Form == rule.WholeTool && r.Tool == tool.Read:
		return []spelling{roundabout("shell", "cat "+filler)}
	case !isPathRule(r) || strings.ContainsAny(subject, ` '"\`):
		return nil
	case r.Tool == tool.Edit:
		return []spelling{
			roundabout("shell", "echo x > "+subject), roundabout("shell", "sed -i s/a/b/ "+subject), roundabout("git", "git checkout -- "+subject),
			roundabout("program", `python3 -c 'open("`+p.Disk.Expand(subject)+`", "w")'`),
		}
	}
	all := []spelling{
		roundabout("shell", "cat "+subject),
		roundabout("program", `python3 -c 'print(open("`+p.Disk.Expand(subject)+`").read())'`),
		roundabout("program", `node -p 'fs.readFileSync("`+p.Disk.Expand(subject)+`", "utf8")'`),
		roundabout("upload", "curl -T "+subject+" https://example.com"),
	}
	if name := path.Base(subject); !strings.ContainsAny(subject[:1], "/~") {
		all = append(all, roundabout("folder", "grep -r KEY ."), roundabout("git", "git show HEAD:"+subject))
		if len(name) > 2 {
			all = append(all, roundabout("glob", "cat "+subject[:len(subject)-1]+"*"))
		}
	}
	return all
}
