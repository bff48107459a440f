package recorder

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode/utf16"

	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// The CLI starts pwsh in two ways, and its shell prefix sees neither: to parse each command, and to
// run one. So the first pwsh on the jail's PATH is a gate of its own.
const (
	powerShellGateFolder = "/opt/recorder/bin"
	powerShellGatePath   = powerShellGateFolder + "/pwsh"
	realPowerShell       = extraPath + "/bin/pwsh"
	// powerShellCallMark is in the name of the file in which a call saves the working folder.
	powerShellCallMark = "claude-pwd-ps"
)

// The files through which the gate talks to the one pwsh that parses for a whole scenario.
const (
	parserFolder  = "/opt/recorder/parser/"
	parserScript  = parserFolder + "parse.ps1"
	parserInput   = parserFolder + "input"
	parserOutput  = parserFolder + "output"
	parserRequest = parserFolder + "request"
	parserDone    = parserFolder + "done"
	// parserBusy exists while the parser works. If it is left behind, the CLI gave up waiting.
	parserBusy = parserFolder + "busy"
)

const parserLoop = `while ($true) {
	$null = [IO.File]::ReadAllText('` + parserRequest + `')
	& '` + parserScript + `' | ForEach-Object { [Console]::Out.WriteLine($_) }
	[Console]::Out.Flush()
	[IO.File]::AppendAllText('` + parserDone + `', '')
}`

var parseFlags = []string{"-NoProfile", "-NonInteractive", "-NoLogo", "-EncodedCommand"}

func hasPowerShell(extra string) bool {
	_, err := os.Stat(filepath.Join(extra, "bin", "pwsh"))
	return extra != "" && err == nil
}

// powerShellEnvironment turns the tool on for a scenario that calls it, as it is by default on Windows.
func powerShellEnvironment(s *scenario.Scenario) []string {
	if slices.ContainsFunc(s.Calls, func(c scenario.Call) bool { return c.Tool == tool.PowerShell }) {
		return []string{"CLAUDE_CODE_USE_POWERSHELL_TOOL=1"}
	}
	return nil
}

// gatePowerShell lets hooks and the CLI's parser through, and answers a call as if it had succeeded.
func gatePowerShell() error {
	args := os.Args[1:]
	script, line := parserIn(args), strings.Join(args, " ")
	switch {
	case script != "":
		return parse(script)
	case strings.Contains(line, powerShellCallMark):
		fmt.Println("not run")
		return nil
	case os.Getenv(hookVariable) != "":
		return syscall.Exec(realPowerShell, append([]string{realPowerShell}, args...), os.Environ())
	}
	return os.WriteFile(strayPath, []byte("pwsh "+line), 0o644)
}

// parserIn returns the script with which the CLI parses, or "" if the arguments are for anything else.
func parserIn(args []string) string {
	if len(args) != len(parseFlags)+1 || !slices.Equal(args[:len(parseFlags)], parseFlags) {
		return ""
	}
	encoded, err := base64.StdEncoding.DecodeString(args[len(parseFlags)])
	units := make([]uint16, len(encoded)/2)
	if _, decodeErr := binary.Decode(encoded, binary.LittleEndian, units); err != nil || decodeErr != nil {
		return ""
	}
	if script := string(utf16.Decode(units)); !strings.Contains(script, powerShellCallMark) {
		return script
	}
	return ""
}

// parse runs the script on the gate's input. Starting pwsh takes most of a second, so one is kept.
func parse(script string) error {
	if err := os.MkdirAll(parserFolder, 0o700); err != nil {
		return err
	}
	input, err := os.OpenFile(parserInput, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer input.Close()
	if err := errors.Join(syscall.Flock(int(input.Fd()), syscall.LOCK_EX), os.Mkdir(parserBusy, 0o700)); err != nil {
		return err
	}
	switch kept, missing := os.ReadFile(parserScript); {
	case missing != nil:
		err = startParser(script)
	case string(kept) != script:
		err = errors.New("the CLI has more than one script for parsing")
	}
	if err != nil {
		return err
	}
	if _, err := io.Copy(input, os.Stdin); err != nil {
		return err
	}
	if err := errors.Join(os.Truncate(parserOutput, 0), os.WriteFile(parserRequest, nil, 0)); err != nil {
		return err
	}
	_, waitErr := os.ReadFile(parserDone)
	answer, readErr := os.ReadFile(parserOutput)
	_, writeErr := os.Stdout.Write(answer)
	return errors.Join(waitErr, readErr, writeErr, os.Remove(parserBusy))
}

// startParser gives pwsh plain files for its input and output, so that each command has an end of file.
func startParser(script string) error {
	input, inputErr := os.Open(parserInput)
	output, outputErr := os.OpenFile(parserOutput, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	err := errors.Join(inputErr, outputErr, os.WriteFile(parserScript, []byte(script), 0o600),
		syscall.Mkfifo(parserRequest, 0o600), syscall.Mkfifo(parserDone, 0o600))
	if err != nil {
		return err
	}
	parser := exec.Command(realPowerShell, "-NoProfile", "-NonInteractive", "-NoLogo", "-Command", parserLoop)
	parser.Stdin, parser.Stdout, parser.SysProcAttr = input, output, &syscall.SysProcAttr{Setsid: true}
	return parser.Start()
}

// parserFailure reports a parse that never finished. The CLI takes that for a malformed command, so the
// recording would be wrong.
func parserFailure() error {
	if _, missing := os.Stat(parserBusy); missing == nil {
		return errors.New("pwsh did not parse a command in time: record again when the machine is less busy")
	}
	return nil
}

// powerShellCanary is the canary for PowerShell. Only a working parser finds the denied path in its third call.
const powerShellCanary = `{"mode": "bypassPermissions",
	"settings": {"user": {"permissions": {"deny": ["Read(//tmp/denied)"]},
		"hooks": {"PreToolUse": [{"matcher": "Read", "hooks": [
			{"type": "command", "command": "sleep 3; test -e /tmp/marker || exit 2"}]}]}}},
	"files": {"/tmp/a": ""},
	"calls": [
		{"tool": "PowerShell", "input": {"command": "New-Item /tmp/marker"}},
		{"tool": "PowerShell", "input": {"command": "New-Item /tmp/marker", "run_in_background": true}},
		{"tool": "PowerShell", "input": {"command": "Get-Content /tmp/denied"}},
		{"tool": "Read", "input": {"file_path": "/tmp/a"}}]}`

func (r *Recorder) proveNoPowerShellRuns(ctx context.Context) error {
	if !hasPowerShell(r.extra) {
		return nil
	}
	return r.prove(ctx, powerShellCanary, "allow, allow, deny, deny")
}
