package setup

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/disk"
	"permplay/engine/mask"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// LookAround adds what the scenario's settings and calls mention: symlinks, folders and hook scripts.
// Call it once the settings and calls are complete.
func (f *Found) LookAround() {
	if f.Scenario.Symlinks == nil {
		f.Scenario.Symlinks = map[string]string{}
	}
	f.traceLinks(f.disk.Abs(settings.Path(f.Scenario, scenario.Local)))
	f.addOtherSettings()
	sources := settings.Load(f.Scenario, f.disk, nil)
	f.addExtensions(sources)
	for _, source := range sources {
		for _, r := range source.Rules {
			if r.IsForPaths() {
				fixed, _, _ := strings.Cut(r.Content, "*")
				f.traceLinks(f.disk.Abs(fixed))
				f.traceLinks(path.Join(source.Anchor(f.disk), fixed))
			}
		}
		for _, handler := range source.Handlers {
			if handler.Type == "command" {
				f.addScripts(handler)
			}
		}
	}
	for _, folder := range slices.Concat(sources.Directories(), f.Scenario.AddDirs) {
		if name := f.disk.Abs(folder); !f.addFolder(name) {
			f.supply(HookFile, name)
		}
	}
	for _, call := range f.Scenario.Calls {
		f.lookAtCall(call)
	}
}

// maxFolders bounds the folders that a command's relative paths are tried in.
const maxFolders = 20

// lookAtCall takes every word for a path, also from each folder named before it, as after a cd.
func (f *Found) lookAtCall(call scenario.Call) {
	if len(call.Subject()) > engine.MaxCommandBytes {
		return // the engine does not read it
	}
	folders, seen := []string{f.disk.Cwd}, map[string]int{}
	for _, word := range append(f.words(call.Subject()), call.Subject()) {
		if seen[word] == len(folders) {
			continue
		}
		seen[word] = len(folders)
		for _, from := range folders {
			if name := f.disk.From(from, word); f.addFolder(name) && len(folders) < maxFolders && !slices.Contains(folders, name) {
				folders = append(folders, name)
			}
		}
	}
}

// words splits a command roughly as a shell does. A word too many costs only a look at the disk.
func (f *Found) words(command string) []string {
	var words []string
	var word strings.Builder
	var quote rune
	folders := strings.NewReplacer("$CLAUDE_PROJECT_DIR", f.disk.Cwd, "${CLAUDE_PROJECT_DIR}", f.disk.Cwd, "$HOME", f.disk.Home, "${HOME}", f.disk.Home)
	for _, r := range command + "\n" {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case r != '\n' && (quote != 0 || !strings.ContainsRune(" \t;&|<>()=`", r)):
			word.WriteRune(r)
		case word.Len() > 0:
			words = append(words, folders.Replace(word.String()))
			word.Reset()
		}
	}
	return words
}

func (f *Found) addFolder(name string) bool {
	f.traceLinks(name)
	onMachine := f.onMachine(name)
	if mode, err := f.System.Host.Stat(onMachine); err != nil || !mode.IsDir() {
		return false
	}
	if f.reach > Project || f.inProject(onMachine) {
		f.Scenario.Files[strings.TrimSuffix(name, "/")+"/"] = ""
	}
	return true
}

// exitNotExecutable is what a shell gives for a script without the executable bit.
const exitNotExecutable = 126

// addScripts adds the scripts that a handler names. What they read in turn comes through Supply.
func (f *Found) addScripts(handler *settings.Handler) {
	words := f.words(strings.Join(append([]string{handler.Name}, handler.JSON.Get("args").Strings()...), "\n"))
	for i, word := range words {
		name := f.disk.Abs(word)
		// The runner provides the system's programs itself.
		if !disk.Within(f.disk.Home, name) && !disk.Within(f.disk.Cwd, name) || i == 0 && !strings.Contains(word, "/") {
			continue
		}
		text, present, _ := f.readPublic(f.onMachine(name))
		if !present || i > 0 && !mask.IsScript(name, text) || !f.supply(HookFile, name) {
			continue
		}
		if i == 0 && !f.executable(f.onMachine(name)) {
			f.note("found.notExecutable", f.onMachine(name))
			f.Scenario.HookOutcomes = append(f.Scenario.HookOutcomes, scenario.HookOutcome{Hook: handler.Name, Exit: exitNotExecutable})
		}
	}
}

// Supply tells the scenario what is at a path that a hook asked for: a text file, a folder or
// nothing. It reports whether the scenario learnt anything.
func (f *Found) Supply(asked string) bool {
	if f.gathered {
		return f.supply(HookFile, asked)
	}
	return f.supplyWith(HookFile, asked, func(name string) (string, bool, error) { return readIfPresent(f.System.Host, name) })
}

// supply is Supply for a file that no hook has asked for.
func (f *Found) supply(kind Kind, asked string) bool { return f.supplyWith(kind, asked, f.readPublic) }

// holds reports whether the scenario has the text of the file at a path.
func (f *Found) holds(name string) bool {
	_, known := disk.New(f.Scenario).Text(name)
	return known
}

func (f *Found) supplyWith(kind Kind, asked string, read func(string) (string, bool, error)) bool {
	s, name := f.Scenario, f.disk.Abs(asked)
	onMachine := f.onMachine(name)
	if f.traceLinks(name); s.Symlinks[name] != "" {
		name = disk.New(s).Real(name)
	}
	_, isFile := s.Files[name]
	_, isFolder := s.Files[name+"/"]
	if onMachine == "" || isFile || isFolder || slices.Contains(s.Absent, name) {
		return false
	}
	text, present, err := read(onMachine)
	switch {
	case errors.Is(err, ErrUnseen), errors.Is(err, errPrivate):
		return false
	case !f.reaches(onMachine, text, present):
		f.note(leftOut, onMachine)
		return false
	case err != nil:
		return f.addFolder(name)
	case !present:
		s.Absent = append(s.Absent, name)
	case strings.Contains(text, "\x00"):
		return false // a compiled program cannot be simulated
	default:
		s.Files[name], f.Read = text, append(f.Read, File{kind, onMachine})
	}
	return true
}

// traceLinks adds the symlinks on the way to a path, and on the way to their targets.
func (f *Found) traceLinks(name string) {
	for end := 2; end <= len(name); end++ {
		if end < len(name) && name[end] != '/' {
			continue
		}
		link, onMachine := name[:end], f.onMachine(name[:end])
		if onMachine == "" {
			continue
		}
		target, err := f.System.Host.Readlink(onMachine)
		if err != nil && !errors.Is(err, ErrUnseen) {
			return
		}
		if target == "" {
			continue
		}
		if _, known := f.Scenario.Symlinks[link]; !known {
			f.Scenario.Symlinks[link] = f.inScenario(f.disk.From(path.Dir(link), target))
		}
		// A loop ends here, because each link is followed with the same rest only once.
		if next := f.Scenario.Symlinks[link] + name[end:]; !f.traced[next] && len(next) < maxPath {
			f.traced[next] = true
			f.traceLinks(next)
		}
		return
	}
}

const maxPath = 4096

// onMachine turns a path of the scenario into one of the machine, or into "" if it has none.
func (f *Found) onMachine(name string) string {
	if rest, inside := strings.CutPrefix(name, f.disk.Cwd); inside && disk.Within(f.disk.Cwd, name) {
		return filepath.Join(f.System.Cwd, rest)
	}
	switch drive, rest, _ := strings.Cut(name[1:], "/"); {
	case f.relocated, f.disk.Windows && len(drive) != 1: // a network path is never opened
		return ""
	case f.disk.Windows:
		return filepath.FromSlash(drive + ":/" + rest)
	}
	return name
}

// inScenario moves a symlink's absolute target along with a relocated project.
func (f *Found) inScenario(target string) string {
	if cwd := f.disk.Posix(f.System.Cwd); f.relocated && disk.Within(cwd, target) {
		return path.Join(f.disk.Cwd, strings.TrimPrefix(target, cwd))
	}
	return target
}
