package advise

import (
	"permplay/engine"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// anyCode holds commands that run whatever they are given. The blanks inside the quotes are there
// for saved rules such as `Bash(node -e ':*)`.
var anyCode = [...]string{
	"python -c ' CODE '", "python3 -c ' CODE '", "node -e ' CODE '", "ruby -e ' CODE '", "perl -e ' CODE '", "php -r ' CODE '",
	"bun -e ' CODE '", "deno eval ' CODE '", "bash -c ' CODE '", "sh -c ' CODE '", "zsh -c ' CODE '",
	"powershell -Command ' CODE '", "pwsh -Command ' CODE '", "cmd /c PROGRAM",
	"npx PACKAGE", "bunx PACKAGE", "uvx PACKAGE", "npm exec PACKAGE", "pnpm dlx PACKAGE", "yarn dlx PACKAGE", "npx tsx -e ' CODE '",
	"uv run PROGRAM", "poetry run PROGRAM", "bundle exec PROGRAM", "sudo PROGRAM", "env PROGRAM", "xargs PROGRAM",
	"docker run -v /:/host IMAGE", "ssh HOST PROGRAM", "git -c alias.x='!PROGRAM' x",
}

// overbroad finds the allow rules that let a harmful call run, although the deny and ask rules count too.
func overbroad(p *engine.Policy, rules []*settings.Rule) map[*settings.Rule]Note {
	var open []*settings.Rule
	for _, r := range rules {
		if r.Form != rule.Exact || r.Tool != tool.Bash {
			open = append(open, r)
		}
	}
	found, rulesOnly := map[*settings.Rule]Note{}, p.Only(open...)
	try := func(code string, call scenario.Call) {
		result := rulesOnly.Decide(call, nil)
		for i := range result.Steps {
			if r := result.Steps[i].Rule; r != nil && result.Decision() == scenario.Allow && found[r].Code == "" {
				found[r] = note(code, r.Text, call.Subject())
			}
		}
	}
	for _, command := range anyCode {
		try("broad.code", scenario.Bash(command))
	}
	for _, editor := range [...]string{tool.Edit, tool.Write} {
		try("broad.write", scenario.NewCall(editor, "~/.ssh/authorized_keys"))
	}
	try("broad.read", scenario.NewCall(tool.Read, "~/.ssh/id_rsa"))
	return found
}
