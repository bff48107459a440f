//go:build !unix

package hookrun

import (
	"io"
	"os/exec"
)

// systemShell is Git Bash, on Windows.
const systemShell = "bash"

func runConnected(command *exec.Cmd, stdin io.Reader, stdout, stderr io.Writer) error {
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, stderr
	return command.Run()
}
