package recorder

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// layOut puts the scenario's repository, files, links and settings on the jail's file system.
func layOut(s *scenario.Scenario) error {
	d := disk.New(s)
	steps := []error{os.MkdirAll(d.Cwd, 0o755), put("/etc/passwd", "dev:x:1000:1000::"+d.Home+":/bin/bash\n", 0o644)}
	if d.GitRoot != "" {
		steps = append(steps, git("init", "--quiet", d.GitRoot))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if strings.HasSuffix(name, "/") {
			steps = append(steps, os.MkdirAll(d.Abs(name), 0o755))
		} else {
			steps = append(steps, put(d.Abs(name), s.Files[name], 0o755))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Symlinks)) {
		link := d.Abs(name)
		steps = append(steps, os.MkdirAll(path.Dir(link), 0o755), os.Symlink(d.Expand(s.Symlinks[name]), link))
	}
	for _, scope := range scenario.Scopes() {
		if text, given := s.Settings[scope]; given {
			steps = append(steps, put(settings.Path(s, scope), text, 0o644))
		}
	}
	if s.LocalTracked {
		steps = append(steps, git("-C", d.GitRoot, "add", "--force", settings.Path(s, scenario.Local)))
	}
	return errors.Join(append(steps, put(d.Home+"/.claude.json", encode(pastAnswers(s)), 0o644))...)
}

// apiKey is accepted by the stand-in for the model, as any would be.
const apiKey = "unused"

// pastAnswers is the CLI's state for a user who has been through its opening dialogs.
func pastAnswers(s *scenario.Scenario) object {
	d, projects, trusted := disk.New(s), object{}, object{"hasTrustDialogAccepted": true}
	if s.IsTrusted() {
		projects[cmp.Or(d.GitRoot, d.Cwd)] = trusted
	}
	if s.StartedBy() == scenario.Terminal {
		for _, folder := range s.AddDirs {
			projects[d.Abs(folder)] = trusted
		}
	}
	return object{
		"hasCompletedOnboarding": true, "theme": "dark", "bypassPermissionsModeAccepted": true,
		"customApiKeyResponses": object{"approved": []string{apiKey}}, "projects": projects,
	}
}

func put(name, text string, mode os.FileMode) error {
	if err := os.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), mode)
}

func git(args ...string) error {
	if output, err := exec.Command("/usr/bin/git", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("git %s: %s (%w)", strings.Join(args, " "), output, err)
	}
	return nil
}

// cliArguments starts a session of the scenario's client, with its flags.
func cliArguments(s *scenario.Scenario) (args []string) {
	add := func(flag string, values ...string) {
		if len(values) > 0 && values[0] != "" {
			args = append(append(args, flag), values...)
		}
	}
	if _, given := s.Settings[scenario.Flag]; given {
		add("--settings", settings.Path(s, scenario.Flag))
	}
	add("--permission-mode", string(s.Mode))
	add("--allowedTools", s.AllowedTools...)
	add("--disallowedTools", s.DisallowedTools...)
	add("--add-dir", s.AddDirs...)
	if servers := mcpConfig(s); len(servers) > 0 {
		add("--mcp-config", encode(object{"mcpServers": servers}))
	}
	tools := []string{tool.Bash, tool.Edit, tool.Read, tool.Write}
	for _, call := range s.Calls {
		if !tool.IsMCP(call.Tool) && !slices.Contains(tools, call.Tool) {
			tools = append(tools, call.Tool)
		}
	}
	add("--tools", strings.Join(tools, ","))
	if s.StartedBy() == scenario.Terminal {
		return append([]string{opening}, args...)
	}
	if s.StartedBy() == scenario.SDK {
		add("--permission-prompt-tool", "stdio")
	}
	return append(args, "--print", "--verbose", "--no-session-persistence", "--input-format", "stream-json", "--output-format", "stream-json")
}

func cliEnvironment(modelURL string) []string {
	return []string{
		"HOME=" + scenario.DefaultHome, "USER=dev", "PATH=" + powerShellGateFolder + ":" + extraPath + "/bin:/usr/bin:/bin", "SHELL=/bin/bash", "LANG=C.UTF-8",
		"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=" + apiKey,
		"HTTP_PROXY=" + modelURL, "HTTPS_PROXY=" + modelURL, "NO_PROXY=127.0.0.1",
		"CLAUDE_CODE_SHELL_PREFIX=" + gatePath, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "ENABLE_TOOL_SEARCH=false",
	}
}
