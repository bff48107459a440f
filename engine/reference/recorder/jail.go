package recorder

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"permplay/engine/scenario"
)

// What the jail holds besides /usr. All of it is read-only, so that no allowed Write can change it.
const (
	cliPath      = "/opt/recorder/claude"
	scenarioPath = "/opt/recorder/scenario.json"
	driverPath   = "/opt/recorder/driver"
	gatePath     = "/opt/recorder/gate"
	serverPath   = "/opt/recorder/mcp-server"
	extraPath    = "/opt/extra"
)

func init() {
	role := map[string]func() error{
		driverPath: drive, gatePath: gate, serverPath: serveTools, powerShellGatePath: gatePowerShell, "pwsh": gatePowerShell,
	}[os.Args[0]]
	if role == nil {
		return
	}
	if err := role(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// jailArguments shares nothing writable with the real system. The scenario arrives on standard input.
func jailArguments(cli, self, extra string) []string {
	args := []string{
		"--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--clearenv", "--cap-drop", "ALL",
		"--uid", "1000", "--gid", "1000", "--hostname", "jail", "--chdir", "/",
		"--ro-bind", "/usr", "/usr", "--ro-bind-try", "/etc/alternatives", "/etc/alternatives",
		"--symlink", "usr/bin", "/bin", "--symlink", "usr/lib", "/lib", "--symlink", "usr/lib64", "/lib64",
		"--proc", "/proc", "--dev", "/dev", "--dir", "/tmp", "--dir", scenario.DefaultHome,
		"--ro-bind", cli, cliPath, "--ro-bind-data", "0", scenarioPath,
		"--ro-bind", self, driverPath, "--ro-bind", self, gatePath, "--ro-bind", self, serverPath,
	}
	if extra != "" {
		args = append(args, "--ro-bind", extra, extraPath)
	}
	if hasPowerShell(extra) {
		args = append(args, "--ro-bind", self, powerShellGatePath)
	}
	return append(args, driverPath)
}

// inJail returns the events that the CLI printed for the scenario.
func (r *Recorder) inJail(ctx context.Context, scenarioText string, calls int) ([]byte, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	limit := 2*time.Minute + time.Duration(calls)*(promptDelay+3*time.Second)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer within %v", limit))
	defer cancel()
	var complaint bytes.Buffer
	jail := exec.CommandContext(ctx, "bwrap", jailArguments(r.binary, self, r.extra)...)
	jail.Env, jail.Stdin, jail.Stderr = []string{}, strings.NewReader(scenarioText), &complaint
	events, err := jail.Output()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, fmt.Errorf("in the jail: %s (%w)", strings.TrimSpace(complaint.String()), err)
	}
	return events, nil
}

func jailedScenario() (*scenario.Scenario, error) {
	text, err := os.ReadFile(scenarioPath)
	if err != nil {
		return nil, err
	}
	return scenario.Parse(string(text))
}
