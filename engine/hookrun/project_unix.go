//go:build unix

package hookrun

import (
	"io"
	"net"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

const systemShell = "/bin/sh"

// runConnected runs a command on sockets, as Claude Code does, so that /dev/stdin fails where it really would.
// A timeout ends all that the command started.
func runConnected(command *exec.Cmd, stdin io.Reader, stdout, stderr io.Writer) error {
	var ours [3]net.Conn
	var theirs [3]*os.File
	for fd := range ours {
		var err error
		if ours[fd], theirs[fd], err = socketPair(); err != nil {
			return err
		}
		defer ours[fd].Close()
		defer theirs[fd].Close()
	}
	command.Stdin, command.Stdout, command.Stderr = theirs[0], theirs[1], theirs[2]
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	// A hook may leave its input unread, and its output open.
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(ours[0], stdin); _ = ours[0].Close() })
	copying.Go(func() { _, _ = io.Copy(stdout, ours[1]) })
	copying.Go(func() { _, _ = io.Copy(stderr, ours[2]) })
	err := command.Run()
	for fd := range ours {
		_ = theirs[fd].Close()
		_ = ours[fd].SetDeadline(time.Now().Add(command.WaitDelay))
	}
	copying.Wait()
	return err
}

func socketPair() (ours net.Conn, theirs *os.File, err error) {
	// The lock keeps another child from inheriting the descriptors before they are marked.
	syscall.ForkLock.RLock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(pair[0])
		syscall.CloseOnExec(pair[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, err
	}
	file := os.NewFile(uintptr(pair[0]), "socket")
	defer file.Close()
	ours, err = net.FileConn(file)
	return ours, os.NewFile(uintptr(pair[1]), "socket"), err
}
