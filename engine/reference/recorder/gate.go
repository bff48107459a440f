package recorder

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// strayPath is where the gate leaves a line that is neither a hook nor a call.
const strayPath = "/opt/recorder/stray"

// callMark is how the CLI's line for a Bash call saves the working folder.
const callMark = "pwd -P >|"

// hookVariable is set for hooks, wherever they are declared, and not for calls.
const hookVariable = "CLAUDE_PROJECT_DIR"

// gate is the CLI's shell prefix, which gets every shell line as its argument. It lets only hooks
// and MCP servers through, and answers anything else as if it had succeeded.
func gate() error {
	line := strings.Join(os.Args[1:], " ")
	if mayRun(line, os.Getenv(hookVariable) != "") {
		return syscall.Exec("/bin/sh", []string{"/bin/sh", "-c", line}, os.Environ())
	}
	fmt.Println("not run")
	if !strings.Contains(line, callMark) {
		return os.WriteFile(strayPath, []byte(line), 0o644) // it may be a hook, so the recording cannot be trusted
	}
	return nil
}

// mayRun asks for two signs of a hook, so that a release which changes one still runs no call.
func mayRun(line string, hasHookVariable bool) bool {
	return serverCommand.MatchString(line) || hasHookVariable && !strings.Contains(line, callMark)
}
