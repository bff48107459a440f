package language

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
	"permplay/engine/jsontree"
)

// statusNoPythonFile is also the status that blocks a call.
const statusNoPythonFile = 2

func python(p *tools.Process) int { return startPython(p, false) }

// startPython runs a command line of python3. Where packages are managed, none may be taken to be absent.
func startPython(p *tools.Process, managed bool) int {
	own := *p
	// -c and -m end the options: all that follows their value belongs to the script.
	if last := slices.IndexFunc(p.Args, func(arg string) bool { return arg == "-c" || arg == "-m" }); last > 0 && last+2 < len(p.Args) &&
		!slices.ContainsFunc(p.Args[1:last], func(arg string) bool { return !strings.HasPrefix(arg, "-") }) {
		own.Args = slices.Insert(slices.Clone(p.Args), last+2, "--")
	}
	options, operands := own.Parse("+c= m= u B E s S I P W= X=")
	var s script
	switch {
	case options.Has("c"):
		s = script{source: options.Value("c", ""), argv: append([]string{"-c"}, operands...)}
	case options.Has("m"):
		s = script{argv: append([]string{"-m"}, operands...)}
	case len(operands) == 0 || operands[0] == "-":
		s = script{source: p.Streams[0].ReadAll(), argv: operands}
	default:
		var found bool
		if s, found = readScript(p, operands[0]); !found {
			p.Remark(RemarkPythonPath, s.file)
			return p.Fail(statusNoPythonFile, "can't open file '%s': [Errno 2] No such file or directory", p.Abs(operands[0]))
		}
		s.argv = operands
	}
	module := options.Value("m", "")
	return s.run(p, guest.Python, jsontree.NewObject().SetString("module", module).
		Set("isolated", jsontree.NewBool(options.Has("I", "P"))).Set("managed", jsontree.NewBool(managed)).
		Set("imports", jsontree.NewStrings(allImports(s.source+"\nimport "+module, p.Files.Texts(".py")))))
}

var importList = regexp.MustCompile(`\b(?:import|from) +([\w., ]+)`)

// allImports adds the imports of the files that a script seems to import. The runtime loads the standard modules among
// them ahead, once for all runs.
func allImports(source string, files map[string]string) []string {
	byModule := map[string][]string{}
	for name, text := range files {
		module := path.Base(strings.TrimSuffix(strings.TrimSuffix(name, ".py"), "/__init__"))
		byModule[module] = append(byModule[module], text)
	}
	names := imports(source)
	for i := 0; i < len(names); i++ {
		for module := range strings.SplitSeq(names[i], ".") {
			names = append(names, imports(strings.Join(byModule[module], "\n"))...)
			delete(byModule, module)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// imports lists the words that may name a module.
func imports(source string) (names []string) {
	for line := range strings.Lines(source) {
		if strings.Contains(line, "import ") {
			for _, match := range importList.FindAllStringSubmatch(line, -1) {
				names = append(names, strings.Fields(strings.ReplaceAll(match[1], ",", " "))...)
			}
		}
	}
	return names
}

var (
	scriptMetadata = regexp.MustCompile(`(?ms)^# /// script\r?$(.*?)^# ///\r?$`)
	someDependency = regexp.MustCompile(`dependencies\s*=\s*\[[\s#]*["']`)
)

// uv is `uv run`. What it would install is taken to install without fail.
func uv(p *tools.Process) int {
	const flags = "q|quiet offline no-progress no-cache no-config "
	_, command := p.Parse("+" + flags)
	if len(command) == 0 || command[0] != "run" {
		p.Refuse(strings.Join(p.Args[1:], " "))
	}
	run := p.Child(append([]string{"uv run"}, command[1:]...))
	options, operands := run.Parse("+" + flags + "s|script no-project isolated frozen locked no-sync active no-dev p|python= w|with= project= directory=")
	if len(operands) == 0 {
		run.Refuse("")
	}
	run.Dir = p.Files.Resolve(p.Abs(options.Value("directory", ".")))
	mayBeProject := !options.Has("no-project") && slices.ContainsFunc(above(run.Dir), func(dir string) bool {
		return p.Files.Unknown(path.Join(dir, "pyproject.toml")) || present(p, path.Join(dir, "pyproject.toml")) || present(p, path.Join(dir, ".venv/pyvenv.cfg"))
	})
	added := options.Has("w", "project", "active")
	switch target := operands[0]; {
	case target == "python" || target == "python3":
		return startPython(run.Child(operands), added || mayBeProject)
	case !options.Has("s") && path.Ext(target) != ".py":
		gap.Raise(gap.Program, target)
	}
	s, found := readScript(run, operands[0])
	if !found {
		p.Remark(RemarkPythonPath, s.file)
		return p.Fail(statusNoPythonFile, "Failed to spawn: `%s`: No such file or directory", operands[0])
	}
	if metadata := scriptMetadata.FindString(s.source); metadata != "" {
		mayBeProject = someDependency.MatchString(metadata)
	}
	return startPython(run.Child(append([]string{"python3"}, operands...)), added || mayBeProject)
}
