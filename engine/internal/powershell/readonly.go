package powershell

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell/readonly"
)

const (
	commonSwitches = "verbose debug"
	commonValued   = "erroraction= ea= warningaction= informationaction= infa= progressaction= proga= " +
		"errorvariable= warningvariable= informationvariable= outvariable= pipelinevariable= outbuffer="
	harmlessGitOptions = "-p -P --paginate --no-pager --no-optional-locks --no-replace-objects --literal-pathspecs"
)

// ReadOnly looks the command up among those that need no rule. Its paths are judged elsewhere.
func (c *Command) ReadOnly() readonly.Verdict {
	args := values(c.Args)
	switch name := c.Canonical(); {
	case strings.EqualFold(c.Name.Value, "where.exe"):
		return verdictOn(nil)
	case c.NamesFile():
		return readonly.Verdict{}
	case name == "git" || name == "docker":
		if i := slices.IndexFunc(c.Args, func(w Word) bool { return w.Kind == List }); i >= 0 {
			return verdictOn(args[i:])
		}
		return sharedWithBash(name, args)
	case name == "dotnet" && len(args) > 0:
		return verdictOn(slices.DeleteFunc(args, func(arg string) bool { return ascii.Listed("--list-sdks --list-runtimes", strings.ToLower(arg)) }))
	case name == "route":
		operands := slices.DeleteFunc(args, func(arg string) bool { return arg == "-4" || arg == "-6" })
		prints := len(operands) > 0 && strings.EqualFold(operands[0], "print")
		return readonly.Verdict{Known: true, ReadOnly: prints && !slices.ContainsFunc(operands, func(arg string) bool { return strings.HasPrefix(arg, "-") })}
	}
	entry := c.Entry()
	if !entry.Is(readOnly) {
		return readonly.Verdict{}
	}
	return verdictOn(values(slices.DeleteFunc(slices.Clone(c.Args), entry.keepsReadOnly)))
}

// verdictOn is the verdict on a listed command, given the arguments that are not listed for it.
func verdictOn(offenders []string) readonly.Verdict {
	if len(offenders) > 0 {
		return readonly.Verdict{Known: true, Offender: offenders[0]}
	}
	return readonly.Verdict{Known: true, ReadOnly: true}
}

func (e Entry) keepsReadOnly(arg Word) bool {
	switch {
	case e.Is(anyParameter):
		return true
	case e.Is(program) && strings.HasPrefix(arg.Value, "-"):
		return ascii.Listed(e.parameters, arg.Value[1:])
	case e.Is(program):
		return !e.Is(bare) || e.parameters == "" && strings.HasPrefix(arg.Value, "/")
	case arg.Kind != Parameter:
		return !e.Is(bare)
	}
	name, known := arg.parameter(), e.parameters+" wa "+commonSwitches+" "+commonValued
	return ascii.Listed(known, name) || ascii.Listed(known, name+"=") || ascii.Listed(known, name+"@")
}

// parameter returns a parameter's name in lower case, without its dash and value.
func (w Word) parameter() string {
	name, _, _ := strings.Cut(w.Value[1:], ":")
	return strings.ToLower(name)
}

// sharedWithBash judges git and docker, whose read-only commands are the same in both shells.
func sharedWithBash(name string, args []string) readonly.Verdict {
	for name == "git" && len(args) > 0 && ascii.Listed(harmlessGitOptions, args[0]) {
		args = args[1:]
	}
	if len(args) == 0 || name == "git" && len(args) == 1 && ascii.Listed("-v --version", args[0]) {
		return verdictOn(nil)
	}
	if i := slices.IndexFunc(args, func(arg string) bool { return arg == "" || strings.Contains(arg, "$") }); i >= 0 {
		return verdictOn(args[i:])
	}
	words := slices.Concat([]string{name, strings.ToLower(args[0])}, args[1:])
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "{", "(") // PowerShell has no brace expansion to be wary of
	}
	return readonly.Check(readonly.Command{Args: words, Text: strings.Join(words, " ")})
}

// Opened returns the operands that a read-only program may open as files.
func (c *Command) Opened() []Word {
	operands := slices.DeleteFunc(slices.Clone(c.Args), func(w Word) bool { return strings.HasPrefix(w.Value, "-") })
	name := strings.ToLower(c.Name.Value)
	if name == "git" && len(operands) > 0 {
		name, operands = "git-"+operands[0].Value, operands[1:]
	}
	switch {
	case ascii.Listed("git-diff git-blame git-ls-files tree where.exe", name):
		return operands
	case name == "git-grep" || name == "findstr":
		// The pattern comes first, but for findstr's flags.
		if i := slices.IndexFunc(operands, func(w Word) bool { return name != "findstr" || !strings.HasPrefix(w.Value, "/") }); i >= 0 {
			return slices.Delete(operands, i, i+1)
		}
		return operands
	}
	return nil
}

// IsCmdlet reports whether the command is known as a cmdlet, or is named like one.
func (c *Command) IsCmdlet() bool { return strings.Contains(c.Canonical(), "-") && !c.NamesFile() }

// Wildcard returns the first unquoted wildcard among a program's arguments. Outside Windows,
// PowerShell replaces it with the names of files.
func (c *Command) Wildcard() *Word {
	for i, arg := range c.Args {
		if written := c.written(arg); !c.IsCmdlet() && !strings.ContainsAny(written, `'"`) && strings.ContainsAny(written, "*?[") {
			return &c.Args[i]
		}
	}
	return nil
}
