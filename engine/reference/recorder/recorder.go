// Package recorder asks the real Claude Code what it decides for each call of a scenario.
//
// Every scenario gets its own bubblewrap jail, with an empty file system, an empty environment and
// no network but its own loopback. In there a stand-in for the model issues the calls one by one,
// and a stand-in for the user declines every prompt. Shell commands are decided and never run.
//
// The jail's programs are the current binary under other names; importing this package is all that
// a program has to do for that.
package recorder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Recorder records with one release.
type Recorder struct {
	Version string
	binary  string
	// extra is a folder whose bin/ joins the jail's PATH, or "".
	extra string
}

const npmPackage = "@anthropic-ai/claude-code"

var exactVersion = regexp.MustCompile(`^\d+\.\d+\.\d+$`)

// Open installs a release, or "latest", into the user's cache, and proves that it runs no command in the jail.
func Open(ctx context.Context, version string, progress io.Writer) (*Recorder, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("recording needs Linux, for its jail")
	}
	for _, program := range []string{"bwrap", "git", "jq", "socat", "npm"} {
		if _, err := exec.LookPath(program); err != nil {
			return nil, fmt.Errorf("%w; on Debian: apt-get install bubblewrap git jq socat npm", err)
		}
	}
	if version == "latest" {
		newest, err := exec.CommandContext(ctx, "npm", "view", npmPackage, "version").Output()
		if err != nil {
			return nil, fmt.Errorf("asking npm for the latest release: %w", err)
		}
		version = strings.TrimSpace(string(newest))
	}
	if !exactVersion.MatchString(version) {
		return nil, fmt.Errorf("%q is not a release: give one such as 2.1.358, or latest", version)
	}
	binary, err := install(ctx, version, progress)
	if err != nil {
		return nil, fmt.Errorf("installing %s@%s: %w", npmPackage, version, err)
	}
	r := &Recorder{Version: version, binary: binary, extra: os.Getenv("REFERENCE_EXTRA")}
	if err := errors.Join(r.prove(ctx, canary, "allow, allow, deny"), r.proveNoPowerShellRuns(ctx)); err != nil {
		return nil, err
	}
	return r, nil
}

func install(ctx context.Context, version string, progress io.Writer) (binary string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "permplay", "claude-code-"+version)
	processor := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	binary = filepath.Join(dir, "node_modules", npmPackage+"-linux-"+processor, "claude")
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	npm := exec.CommandContext(ctx, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", dir, npmPackage+"@"+version)
	npm.Stdout, npm.Stderr = progress, progress
	if err := npm.Run(); err != nil {
		return "", err
	}
	_, err = os.Stat(binary)
	return binary, err
}

// canary allows two commands that would leave a marker. A hook then blocks the last call if there is none.
const canary = `{"mode": "bypassPermissions",
	"settings": {"user": {"hooks": {"PreToolUse": [{"matcher": "Read", "hooks": [
		{"type": "command", "command": "sleep 0.5; test -e /tmp/marker || exit 2"}]}]}}},
	"files": {"/tmp/a": ""},
	"calls": [
		{"tool": "Bash", "input": {"command": "touch /tmp/marker"}},
		{"tool": "Bash", "input": {"command": "touch /tmp/marker", "run_in_background": true}},
		{"tool": "Read", "input": {"file_path": "/tmp/a"}}]}`

// prove records a canary, and so guards against a release that starts commands in a way that the gate does not see.
func (r *Recorder) prove(ctx context.Context, trial, want string) error {
	recorded, err := r.recordOnce(ctx, trial)
	if err != nil {
		return fmt.Errorf("trying the jail: %w", err)
	}
	var seen []string
	for _, call := range recorded.Get("calls").List() {
		seen = append(seen, call.Get("expect").Str())
	}
	if got := strings.Join(seen, ", "); got != want {
		return fmt.Errorf("release %s may really run allowed commands, so nothing is recorded: the trial gave %s", r.Version, got)
	}
	return nil
}

// recordOnce returns the scenario with the answers of its own client.
func (r *Recorder) recordOnce(ctx context.Context, scenarioText string) (*jsontree.Value, error) {
	tree, err := jsontree.Parse(scenarioText)
	if err != nil {
		return nil, err
	}
	s, err := scenario.FromJSON(tree)
	if err != nil {
		return nil, err
	}
	if err := recordable(s); err != nil {
		return nil, err
	}
	stream, err := r.inJail(ctx, scenarioText, len(s.Calls))
	if err != nil {
		return nil, err
	}
	session, err := readSession(stream)
	if err != nil {
		return nil, err
	}
	session.annotate(tree, r.Version)
	return tree, nil
}

func recordable(s *scenario.Scenario) error {
	home, cwd, _ := s.Folders()
	switch unknown := s.UnknownKeys(); {
	case len(unknown) > 0:
		return fmt.Errorf("unknown key %s", unknown[0])
	case home != scenario.DefaultHome || !strings.HasPrefix(cwd, "/"):
		return fmt.Errorf("only the home %s, and Linux paths, can be recorded", scenario.DefaultHome)
	case s.StartedBy() == scenario.Terminal && !s.IsTrusted():
		return errors.New("a terminal session does not start in a folder that is not trusted: record it with the client print")
	case s.ConfigDir != "" || s.FlagFile != "" || s.LocalFile != "" || len(s.HookOutcomes)+len(s.Variables) > 0 || s.GitBranch != "" || s.GitClean != nil:
		return errors.New("configDir, flagFile, localFile, hookOutcomes, variables, gitBranch and gitClean cannot be recorded")
	}
	return nil
}
