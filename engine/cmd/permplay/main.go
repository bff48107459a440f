// Command permplay explains, checks, tests and shares Claude Code permission settings. It reads
// files and changes none. docs/cli.md is its manual.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/setup"
	"permplay/engine/wording"
)

// The exit codes besides 0.
const (
	exitFindings = 1
	exitMisuse   = 2
)

// errFindings ends a command that has already printed what is wrong.
var errFindings = errors.New("findings")

// misuse is an error in the arguments.
type misuse string

func (m misuse) Error() string { return string(m) }

// process is what a command sees of the outside.
type process struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	system         func(folder string) (setup.System, error)
}

// readOperand reads a file that was named on the command line, where "-" is standard input.
func (p *process) readOperand(name string) (string, error) {
	if name == "-" {
		return setup.ReadAll("standard input", p.stdin)
	}
	return setup.ReadText(name)
}

// command is one subcommand. define declares its flags, and returns what runs once they are read.
type command struct {
	name, operands, summary string
	define                  func(p *process, flags *flag.FlagSet) func(operands []string) error
}

func commands() []command {
	return []command{
		{"explain", "'COMMAND'", "Say what happens to a call under the settings that apply in this folder, and why.", explainCommand},
		{"lint", "FILE|FOLDER...", "Check settings files, and the rules and hooks of skills and agents. Exit 1 on findings.", lintCommand},
		{"audit", "[FOLDER]", "Report what a set-up lets happen. Exit 1 if something harmful runs unasked, code runs with no tool call, or settings do not load.", auditCommand},
		{"diff", "OLD NEW", "Compare two settings files, folders or git revisions. Exit 1 if anything is loosened.", diffCommand},
		{"test", "FILE...", "Hold this project's settings to the `expect` values of scenario files, or check the permplay blocks of pages. Exit 1 on a failure.", testCommand},
		{"history", "[PATH...]", "Find the rules that would have saved the most prompts in transcripts: by default, this folder's own.", historyCommand},
		{"link", "['COMMAND'...]", "Print a playground link to this folder's settings, with secrets masked.", linkCommand},
		{"eval", "< SCENARIOS", "Read one scenario a line, and print one line of JSON for each.", evalCommand},
	}
}

func main() {
	hookrun.ServeIfChild()
	p := &process{os.Stdin, os.Stdout, os.Stderr, setup.Current}
	os.Exit(p.run(os.Args[1:]))
}

func (p *process) run(args []string) int {
	if len(args) == 0 {
		say(p.stderr, overview())
		return exitMisuse
	}
	name, args := args[0], args[1:]
	if name == "help" && len(args) > 0 {
		name, args = args[0], []string{"--help"}
	}
	for _, c := range commands() {
		if c.name == name {
			return p.exitCode(p.runCommand(c, args), "permplay "+name)
		}
	}
	switch strings.TrimLeft(name, "-") {
	case "help", "h":
		say(p.stdout, overview())
	case "version":
		say(p.stdout, "permplay "+strings.TrimSpace(version)+", modelling Claude Code "+engine.Version)
	default:
		return p.exitCode(misuse("there is no command "+name), "permplay")
	}
	return 0
}

func (p *process) runCommand(c command, args []string) error {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	run := c.define(p, flags)
	operands, err := parseAnywhere(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		say(p.stdout, usage(c, flags))
		return nil
	case err != nil && operands != nil && strings.Contains(c.operands, "COMMAND"):
		return misuse(err.Error() + ". If it belongs to the command, put the whole command in quotes.")
	case err != nil:
		return misuse(err.Error())
	}
	return run(operands)
}

// parseAnywhere lets flags follow operands too, up to a "--".
func parseAnywhere(flags *flag.FlagSet, args []string) (operands []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return operands, err
		}
		rest := flags.Args()
		if read := len(args) - len(rest); len(rest) == 0 || read > 0 && args[read-1] == "--" {
			return append(operands, rest...), nil
		}
		operands, args = append(operands, rest[0]), rest[1:]
	}
}

func (p *process) exitCode(err error, program string) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return exitFindings
	}
	say(p.stderr, program+": "+wording.OneLine(err.Error()))
	if _, isMisuse := errors.AsType[misuse](err); isMisuse {
		say(p.stderr, "See "+program+" --help.")
	}
	return exitMisuse
}

func overview() string {
	lines := []string{
		"permplay is an unofficial model of Claude Code's permission system. It changes no file.",
		"It only judges commands and simulates hooks, unless you pass --run-hooks, which really runs a project's hooks.", "",
	}
	for _, c := range commands() {
		lines = append(lines, "  permplay "+c.name+" "+c.operands, "      "+c.summary)
	}
	return strings.Join(append(lines, "", "permplay COMMAND --help lists a command's flags."), "\n")
}

func usage(c command, flags *flag.FlagSet) string {
	lines := []string{fmt.Sprintf("Usage: permplay %s [FLAGS] %s", c.name, c.operands), "", c.summary, ""}
	flags.VisitAll(func(f *flag.Flag) {
		value, meaning := flag.UnquoteUsage(f)
		lines = append(lines, fmt.Sprintf("  %-26s %s", "--"+f.Name+" "+value, meaning))
	})
	return strings.Join(lines, "\n")
}

// batchGCPercent spares a batch most collections. Little stays alive, so the default would collect every few scenarios.
const batchGCPercent = 400

func evalCommand(p *process, flags *flag.FlagSet) func([]string) error {
	trace := flags.Bool("trace", false, "add each decision's steps")
	flags.Bool("json", true, "print JSON, as eval always does")
	return func(operands []string) error {
		if len(operands) > 0 {
			return misuse("eval reads standard input, and takes no file")
		}
		debug.SetGCPercent(batchGCPercent)
		return eval(p.stdin, p.stdout, *trace)
	}
}
