package setup

import (
	"path"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
)

// maxFollowed bounds the scripts of a set-up, and maxBelow the folders between a script and one that it loads.
const (
	maxFollowed = 300
	maxBelow    = 3
)

// addScriptsIn adds the scripts that a hook's command names, from the working folder or from the one that declares the hook.
func (f *Found) addScriptsIn(command string, variables *strings.Replacer, declaredIn string) {
	for i, word := range f.words(command) {
		if word = variables.Replace(word); !strings.Contains(word, "/") && !isProgram(word) {
			continue
		}
		// What is left of "$(git rev-parse --show-toplevel)/x.sh" and "${CLAUDE_PROJECT_DIR:-.}/x.sh" starts at the project.
		if end := strings.LastIndexAny(word, ")}"); end >= 0 {
			word = "." + word[end+1:]
		}
		for _, name := range []string{f.disk.Abs(word), f.disk.Abs("./" + word), f.disk.From(declaredIn, word)} {
			if (isProgram(name) || path.Ext(name) == "" || i == 0) && f.isUsers(name) && f.follow(name, variables) {
				break
			}
		}
	}
}

// isUsers reports whether a path is not the system's, whose programs the runner provides itself.
func (f *Found) isUsers(name string) bool {
	for _, folder := range []string{f.disk.Home, f.disk.Cwd, f.disk.Config, f.disk.GitRoot} {
		if folder != "" && disk.Within(folder, name) {
			return true
		}
	}
	return false
}

// follow adds a script and what it seems to load, and reports whether the script is there. No language
// is parsed: a script is taken to load the files around it whose names stand in its text.
func (f *Found) follow(name string, variables *strings.Replacer) bool {
	if f.followed[name] || len(f.followed) == maxFollowed {
		return f.followed[name]
	}
	text, present, _ := f.readPublic(f.onMachine(name))
	if !present || !isProgram(name) && !strings.HasPrefix(text, "#!") {
		return false
	}
	f.followed[name] = true
	if f.supply(HookFile, name); !f.holds(name) {
		return true
	}
	f.addManifest(name)
	named := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return !strings.ContainsRune(ascii.Letters+ascii.Digits+"_-.", c) }) {
		named[word] = true
		for part := range strings.SplitSeq(word, ".") {
			named[part] = true
		}
	}
	folder := path.Dir(name)
	f.followNamed(folder, named, variables, 0)
	if parent := path.Dir(folder); f.isOwnFolder(parent) {
		f.followNamed(parent, named, variables, 0)
	}
	for _, word := range f.words(text) {
		if word = variables.Replace(word); strings.Contains(word, "/") && isProgram(word) && f.isUsers(f.disk.Abs(word)) {
			f.follow(f.disk.Abs(word), variables)
		}
	}
	return true
}

// isOwnFolder reports whether a folder is one of Claude Code's, in which data is there for hooks to read.
func (f *Found) isOwnFolder(folder string) bool {
	return disk.Within(f.disk.Config, folder) || strings.Contains(folder+"/", "/.claude/")
}

func (f *Found) followNamed(folder string, named map[string]bool, variables *strings.Replacer, depth int) {
	for _, entry := range f.names(folder) {
		name, extension := folder+"/"+entry, path.Ext(entry)
		switch stem := strings.TrimSuffix(entry, extension); {
		case isProgram(entry) && (named[stem] || depth > 0 && ascii.Listed("__init__ index", stem)):
			f.follow(name, variables)
		case !named[entry], folder == f.disk.Config && ascii.Listed(recordFolders, entry):
		case extension == "" && depth < maxBelow:
			f.followNamed(name, named, variables, depth+1)
		case ascii.Listed(dataExtensions, extension) && f.isOwnFolder(folder) && !strings.HasPrefix(entry, "settings."):
			f.supplyIfPresent(HookFile, name)
		}
	}
}

const (
	dataExtensions = ".json .yaml .yml .toml .txt .conf .cfg .ini .list"
	// recordFolders are where Claude Code keeps what was said and done, in the user's folder.
	recordFolders = "projects sessions todos tasks plans debug backups file-history shell-snapshots session-env paste-cache ide"
)
