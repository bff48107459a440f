package setup

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/hook"
	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell"
	"permplay/engine/mask"
	"permplay/engine/settings"
)

// HookScript is a script of the project that a deciding hook runs, directly or through other scripts.
type HookScript struct {
	// Hook is the handler's command, and Path the script's place on the machine.
	Hook, Path string
	// Fault is the catalogue key of why the script can guard nothing, or "".
	Fault string
	// Optional is true when its caller first tests for it.
	Optional bool
	// name is its path in the scenario.
	name string
}

// interpreters run the first script among their arguments. A version may follow the name.
const interpreters = ". source sh bash zsh dash python node ruby perl php pwsh uv uvx poetry pipenv npx pnpm yarn tsx ts-node bun deno"

// HookScripts returns the project's scripts behind the hooks that take part in decisions.
func (f *Found) HookScripts() []HookScript {
	var scripts []HookScript
	handlers, switchedOff := settings.Load(f.Scenario, f.disk, nil).Handlers()
	for _, h := range handlers {
		decides := h.Event == string(hook.PreToolUse) || h.Event == string(hook.PermissionRequest)
		if decides && h.Type == "command" && switchedOff[h] == "" {
			command := strings.Join(append([]string{h.Name}, h.JSON.Get("args").Strings()...), " ")
			scripts = f.followScripts(scripts, h.Name, command, f.disk.Cwd)
		}
	}
	return scripts
}

// followScripts adds the scripts that a shell text, which lies in a folder, runs.
func (f *Found) followScripts(scripts []HookScript, handler, text, folder string) []HookScript {
	line := shell.Parse(strings.NewReplacer("$CLAUDE_PROJECT_DIR", f.disk.Cwd, "${CLAUDE_PROJECT_DIR}", f.disk.Cwd,
		`$(dirname "$0")`, folder, `$(dirname "${BASH_SOURCE[0]}")`, folder).Replace(text), f.disk.Home)
	from := f.disk.Cwd
	for _, command := range line.Commands {
		words := command.Inner(shell.SeenByDeny)
		if command.ChangesFolder() && len(words) > 1 {
			from = f.disk.From(from, words[1].Value)
		}
		at := scriptAmong(words)
		if at < 0 || words[at].Dynamic || strings.Contains(from, "$") && !path.IsAbs(words[at].Value) {
			continue
		}
		name := f.disk.From(from, words[at].Value)
		script := HookScript{Hook: handler, Path: f.onMachine(name), name: name}
		if script.Path == "" || slices.ContainsFunc(scripts, func(s HookScript) bool { return s.Hook == handler && s.Path == script.Path }) {
			continue
		}
		inner, present, err := readIfPresent(f.System.Host, script.Path)
		if err != nil {
			continue // too large to be a script
		}
		script.Fault = f.faultOf(script.Path, inner, present, at == 0)
		script.Optional = strings.Count(text, path.Base(name)) > 1 && !present
		if scripts = append(scripts, script); isShellScript(name, inner) {
			scripts = f.followScripts(scripts, handler, inner, path.Dir(name))
		}
	}
	return scripts
}

// scriptAmong returns which of a command's words is the script that it runs, or -1.
func scriptAmong(words []shell.Word) int {
	switch {
	case len(words) == 0:
		return -1
	case words[0].Value == "." || ascii.Listed(interpreters, strings.TrimRight(path.Base(words[0].Value), "0123456789.")):
		return slices.IndexFunc(words, func(w shell.Word) bool { return mask.IsScript(w.Value, "") })
	case strings.Contains(words[0].Value, "/"):
		return 0
	}
	return -1
}

func isShellScript(name, text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	return strings.HasSuffix(path.Ext(name), "sh") || strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "sh")
}

func (f *Found) faultOf(onMachine, text string, present, direct bool) string {
	isCode := func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && line[0] != '#' && !strings.HasPrefix(line, "//")
	}
	switch first, _, _ := strings.Cut(text, "\n"); {
	case !present:
		return "found.scriptGone"
	case !slices.ContainsFunc(strings.Split(text, "\n"), isCode):
		return "found.scriptEmpty"
	case direct && !f.executable(onMachine):
		return "found.notExecutable"
	case direct && f.System.OS != "windows" && strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "\r"):
		return "gap.lineEndings"
	}
	return ""
}

func (f *Found) executable(onMachine string) bool {
	mode, err := f.System.Host.Stat(onMachine)
	return err == nil && mode&0o111 != 0 || f.System.OS == "windows"
}
