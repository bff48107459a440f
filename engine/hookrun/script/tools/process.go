// Package tools holds the programs that a hook script can call, after their GNU namesakes.
// They work on memory alone. An option that one does not provide raises a gap.
package tools

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/memfs"
)

// RemarkWrongPath is about a script that does not exist.
const RemarkWrongPath = "script.wrongPath"

// Tool runs a program and returns its exit status.
type Tool func(*Process) int

// All returns the programs by name.
func All() map[string]Tool {
	return map[string]Tool{
		"[": Test, "awk": awk, "base64": base64Tool, "basename": basename, "cat": cat, "chmod": chmod,
		"cp": copyFile, "cut": cut, "date": date, "dirname": dirname, "echo": Echo, "egrep": grep, "env": env,
		"false": func(*Process) int { return 1 }, "fgrep": grep, "git": git, "grep": grep, "head": head,
		"jq": jq, "mkdir": mkdir, "mktemp": mktemp, "mv": copyFile, "paste": paste, "printenv": printenv,
		"printf": Printf, "readlink": readlink, "realpath": realpath, "rev": rev, "rm": rm, "sed": sed,
		"seq": seq, "sleep": sleep, "sort": sortLines, "tac": tac, "tail": tail, "tee": tee, "test": Test,
		"timeout": timeout, "touch": touch, "tr": tr, "true": func(*Process) int { return 0 },
		"uname": uname, "uniq": uniq, "wc": wc, "which": which, "whoami": whoami, "xargs": xargs,
	}
}

// System is what all processes of one run share.
type System struct {
	Files      *memfs.FS
	Clock      Clock
	Repository Repository
	// Step counts a piece of work, and raises a gap when the run has had its share.
	Step func()
	// Exec runs another program.
	Exec func(*Process) int
	// Find returns the path of the program with a name, or "".
	Find func(p *Process, name string) string
	// Getenv returns a variable of the process, and raises a gap for one that nobody supplied.
	Getenv func(p *Process, name string) (string, bool)
	// Unset is told of a variable that a script found unset, and raises the same gap. It is optional if there is a fallback.
	Unset func(name string, optional bool)
	// Runtimes run scripts in other languages.
	Runtimes guest.Runtimes
	// Remark notes something that the script's author should know.
	Remark func(code, subject string)

	temporaries int
}

// Process is one run of a program.
type Process struct {
	*System
	// Args starts with the program's name.
	Args    []string
	Dir     string
	Env     map[string]string
	Streams Streams
}

// Child returns a process like this one that runs another command.
func (p *Process) Child(args []string) *Process {
	child := *p
	child.Args = args
	return &child
}

// Abs returns the absolute form of a path.
func (p *Process) Abs(name string) string { return memfs.Abs(p.Dir, name) }

// Print writes to standard output.
func (p *Process) Print(text string) { p.Streams.write(1, text) }

// Println writes a line to standard output.
func (p *Process) Println(line string) { p.Print(line + "\n") }

// Fail writes a message to standard error, and returns the status.
func (p *Process) Fail(status int, format string, args ...any) int {
	p.Streams.write(2, p.Args[0]+": "+fmt.Sprintf(format, args...)+"\n")
	return status
}

// Refuse raises the gap for a use of the program that we do not provide.
func (p *Process) Refuse(what string) { gap.Raise(gap.Usage, strings.TrimSpace(p.Args[0]+" "+what)) }

func (p *Process) refuseArguments() { p.Refuse(strings.Join(p.Args[1:], " ")) }

func (p *Process) missing(name string) int { return p.Fail(1, "%s: No such file or directory", name) }

// count reads an option's value as a number that is not negative.
func (p *Process) count(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		p.refuseArguments()
	}
	return n
}

// read returns all of a file, or of standard input for "-", and complains if it cannot.
func (p *Process) read(name string) (string, bool) {
	stream := p.Streams[0]
	if name != "-" {
		stream = p.OpenInput(name)
	}
	if stream == nil {
		p.missing(name)
		return "", false
	}
	return stream.ReadAll(), true
}

// readAll joins the files, or reads standard input if there are none. The status is 1 if one is missing.
func (p *Process) readAll(names []string) (text string, status int) {
	var all strings.Builder
	for _, name := range orStdin(names) {
		p.Step()
		part, ok := p.read(name)
		all.WriteString(part)
		status = max(status, Status(ok))
	}
	return all.String(), status
}

// writeFile replaces or extends a file, and complains if it cannot.
func (p *Process) writeFile(name, text string, keep bool) int {
	stream := p.OpenOutput(name, keep)
	if stream == nil {
		return p.missing(name)
	}
	_, _ = io.WriteString(stream, text) // memory takes every write
	return 0
}

func orStdin(names []string) []string {
	if len(names) == 0 {
		return []string{"-"}
	}
	return names
}

// lines splits text at newlines. A last line needs none.
func lines(text string) []string { return records(text, "\n") }

func records(text, terminator string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, terminator), terminator)
}

// Status is the exit status for success or failure.
func Status(ok bool) int {
	if ok {
		return 0
	}
	return 1
}
