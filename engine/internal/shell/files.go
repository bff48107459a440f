package shell

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell/sed"
)

// Use is what a command does with a path, as a set of the checks that the path gets.
type Use uint8

// The uses.
const (
	// Reads brings the Read deny rules.
	Reads Use = 1 << iota
	// Changes brings the Edit deny rules.
	Changes
	// Guarded brings the protected paths, and holds the path to what may be written.
	Guarded
)

// Access is one path among a command's arguments.
type Access struct {
	Word
	Use Use
}

// Files is what a command does with files.
type Files struct {
	Program string
	Paths   []Access
	// Copies are the files that cp or mv would make, were the last operand a folder.
	Copies []Access
	// Folder is where relative paths start, as `git -C` gives it.
	Folder string
	// Writes is true for a program that changes files.
	Writes bool
	// LateOption is an option of grep after its files, which some systems take for one more of them.
	LateOption *Word
	// Unreadable is an option that hides which files change, or a second folder for cd.
	Unreadable *Word
}

// Files finds the paths among the command's arguments.
func (c *Command) Files() Files {
	words := c.Inner(SeenByPaths)
	if len(words) == 0 {
		return Files{}
	}
	name, args := words[0].Value, words[1:]
	if strings.Contains(name, "/") && knownByAnyPath[path.Base(name)] {
		name = path.Base(name)
	}
	folder := ""
	if name == "git" {
		name, folder, args = gitSubcommand(args)
	}
	program, known := filePrograms[name]
	if !known {
		return Files{}
	}
	f := Files{Program: name, Folder: folder, Writes: program.use&Changes != 0}
	if name == "sed" {
		f.addSedFiles(args)
		return f
	}
	operands := program.operands(name, args)
	if len(operands) == 0 && program.standIn != "" && (program.recursive == "" || hasShortOption(args, program.recursive)) {
		operands = []Word{{Value: program.standIn, Span: words[0].Span}}
	}
	for _, operand := range operands {
		if !strings.HasPrefix(operand.Value, "/dev/") || !ascii.Listed(devices[name]+" "+devices[""], operand.Value) {
			f.Paths = append(f.Paths, Access{operand, program.use})
		}
	}
	f.refine(args)
	return f
}

// gitFileReaders are the subcommands of git that filePrograms has a row for.
const gitFileReaders = "diff grep"

func gitSubcommand(args []Word) (name, folder string, rest []Word) {
	for len(args) > 1 && strings.HasPrefix(args[0].Value, "-") {
		if args[0].Value == "-C" {
			folder = args[1].Value
		}
		if ascii.Listed("-C -c", args[0].Value) {
			args = args[1:]
		}
		args = args[1:]
	}
	if len(args) == 0 || !ascii.Listed(gitFileReaders, args[0].Value) {
		return "git", "", nil
	}
	return "git " + args[0].Value, folder, args[1:]
}

// steeredByOptions lists the programs that an unseen option or operand could turn to writing or running.
const steeredByOptions = "sed sort awk gawk uniq file rg base64 man cd ln"

// Fed says how xargs's unseen arguments could use files, for a command that starts with a bare xargs.
func (c *Command) Fed() Use {
	words := c.Inner(SeenByAllow)
	if len(words) < 2 || words[0].Value != "xargs" {
		return 0
	}
	fed := Command{Words: words[1:]}
	program := words[1].Value
	_, wraps := wrappers[program]
	if wraps || program == "git" && !fixesGitSubcommand(words[2:]) || ascii.Listed(steeredByOptions, program) {
		return Reads | Changes
	}
	return filePrograms[fed.Files().Program].use
}

// fixesGitSubcommand reports whether git's arguments start with a subcommand whose paths go unchecked.
func fixesGitSubcommand(args []Word) bool {
	if len(args) == 0 {
		return false
	}
	name := args[0].Value
	return onlyNameBytesOr(name, "-") && !strings.HasPrefix(name, "-") && !ascii.Listed(gitFileReaders, name)
}

// refine applies what is particular to one program.
func (f *Files) refine(args []Word) {
	switch f.Program {
	case "grep":
		if last := len(args) - 1; len(f.Paths) > 0 && last >= 0 && f.Paths[0].Span.Start > args[0].Span.Start && strings.HasPrefix(args[last].Value, "-") {
			f.LateOption = &args[last]
		}
	case "tee":
		f.Writes = len(f.Paths) > 0
	case "cd":
		if i := slices.IndexFunc(args, func(w Word) bool { return !strings.HasPrefix(w.Value, "-") }); i >= 0 && i+1 < len(args) {
			f.Unreadable = &args[i+1]
		}
	case "cp", "mv":
		if i := slices.IndexFunc(args, func(w Word) bool { return strings.HasPrefix(w.Value, "-") }); i >= 0 {
			f.Unreadable = &args[i]
		}
		for i := range max(len(f.Paths)-1, 0) {
			made := f.Paths[len(f.Paths)-1].Word
			made.Value += "/" + path.Base(f.Paths[i].Value)
			f.Copies = append(f.Copies, Access{made, Changes | Guarded})
			f.Paths[i].Use |= Reads
			if f.Program == "cp" {
				f.Paths[i].Use &^= Changes
			}
		}
	}
}

func (f *Files) addSedFiles(args []Word) {
	program := sed.Classify(Values(args))
	use := Reads
	if f.Writes = program.Writes; f.Writes {
		use |= Changes | Guarded
	}
	for _, i := range program.Files {
		f.Paths = append(f.Paths, Access{args[i], use})
	}
}

// operands picks the paths out of the arguments.
func (p fileProgram) operands(name string, args []Word) []Word {
	var paths []Word
	wantsPattern, optionsEnded, inExpression := p.patternOptions != "", false, false
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if optionsEnded || arg.Value == "-" || !strings.HasPrefix(arg.Value, "-") {
			if !wantsPattern && !inExpression {
				paths = append(paths, arg)
			}
			wantsPattern = false
			continue
		}
		option, value, attached := strings.Cut(arg.Value, "=")
		optionsEnded = option == "--"
		inExpression = name == "find" && (inExpression || !ascii.Listed("-H -L -P", option))
		wantsPattern = wantsPattern && !ascii.Listed(p.patternOptions, option)
		switch {
		case name == "jq" && ascii.Listed("--args --jsonargs", option):
			return paths
		case attached && ascii.Listed(p.pathOptions, option):
			arg.Value = value
			paths = append(paths, arg)
		case attached:
		case ascii.Listed(p.pathOptions, option) && i+1 < len(args):
			i++
			paths = append(paths, args[i])
		case ascii.Listed(p.valued, option):
			i++
		}
	}
	return paths
}

// hasShortOption reports whether one of the letters stands in a short option, alone or bundled.
func hasShortOption(args []Word, letters string) bool {
	return slices.ContainsFunc(args, func(w Word) bool {
		return len(w.Value) > 1 && w.Value[0] == '-' && w.Value[1] != '-' && strings.ContainsAny(w.Value, letters)
	})
}

// Recursive reports whether the words of an rm have an option that removes folders.
func Recursive(words []Word) bool {
	return hasShortOption(words, "rR") || slices.ContainsFunc(words, func(w Word) bool { return w.Value == "--recursive" })
}
