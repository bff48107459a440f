// Package guard knows the paths that no allow rule unlocks: protected files, and critical folders.
package guard

import (
	"slices"
	"strings"
	"unicode"

	"permplay/engine/internal/ascii"
)

var protectedFolders = []string{
	".git", ".config/git", ".vscode", ".idea", ".husky", ".cargo", ".devcontainer", ".yarn", ".mvn", ".claude",
	".docker/cli-plugins", ".lefthook", ".lefthook-local", ".config/lefthook",
}

// worktrees is the one place under .claude that is not protected: Claude Code keeps checkouts there.
const worktrees = "/.claude/worktrees/"

var protectedFiles = []string{
	".gitconfig", ".gitmodules",
	".bashrc", ".bash_profile", ".bash_login", ".bash_aliases", ".bash_logout",
	".zshrc", ".zprofile", ".zshenv", ".zlogin", ".zlogout", ".profile", ".envrc",
	".npmrc", ".yarnrc", ".yarnrc.yml", ".pnp.cjs", ".pnp.js", ".pnp.data.json", ".pnp.loader.mjs",
	".pnpmfile.cjs", ".pnpmfile.mjs", "bunfig.toml", ".bunfig.toml",
	".bazelrc", ".bazelversion", ".bazeliskrc",
	".pre-commit-config.yaml", ".pre-commit-config.yml", ".docker/config.json",
	"gradle-wrapper.properties", "maven-wrapper.properties",
	".devcontainer.json", ".ripgreprc", "pyrightconfig.json", ".mcp.json", ".claude.json",
}

// ProtectedFolders lists the folders that are protected at any depth, with all that they hold.
func ProtectedFolders() []string { return slices.Clone(protectedFolders) }

// ProtectedFiles lists the file names that are protected in any folder.
func ProtectedFiles() []string {
	files := slices.Clone(protectedFiles)
	for _, stem := range lefthookStems {
		files = append(files, stem+".{"+strings.Join(lefthookEndings, ",")+"}")
	}
	return files
}

var (
	lefthookStems   = []string{"lefthook", ".lefthook", "lefthook-local", ".lefthook-local"}
	lefthookEndings = []string{"yml", "yaml", "toml", "json", "jsonc"}
)

// Protected returns the table entry that protects an absolute path from writes, or "".
func Protected(path string) string {
	path = strings.Map(fold, path)
	for _, file := range protectedFiles {
		if slash := len(path) - len(file) - 1; slash >= 0 && path[slash] == '/' && path[slash+1:] == file {
			return file
		}
	}
	name := path[strings.LastIndexByte(path, '/')+1:]
	if isLefthookFile(name) {
		return name
	}
	if !strings.Contains(path, "/.") {
		return ""
	}
	path = strings.Replace(path+"/", worktrees, "/", 1)
	for _, folder := range protectedFolders {
		if strings.Contains(path, "/"+folder+"/") {
			return folder
		}
	}
	return ""
}

func isLefthookFile(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && slices.Contains(lefthookStems, name[:dot]) && slices.Contains(lefthookEndings, name[dot+1:])
}

// fold drops what some file systems ignore in a name: letter case, and invisible joiners and marks.
func fold(c rune) rune {
	if c >= '\u200c' && c <= '\u200f' || c >= '\u202a' && c <= '\u202e' || c == '\ufeff' {
		return -1
	}
	return unicode.ToLower(c)
}

// OddName returns the part of a path that Windows could take for another file, or "": a name that
// ends in a dot or a space, a short name such as PROGRA~1, or a device's name as the file's ending.
// Claude Code distrusts these on every system.
func OddName(path string) string {
	var name string
	for name = range strings.SplitSeq(path, "/") {
		if strings.HasSuffix(name, ".") || strings.HasSuffix(name, " ") || hasShortMark(name) {
			return name
		}
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 && isDevice(strings.ToLower(name[dot+1:])) {
		return name
	}
	return ""
}

func hasShortMark(name string) bool {
	for i := 1; i < len(name); i++ {
		if name[i-1] == '~' && ascii.IsDigit(name[i]) {
			return true
		}
	}
	return false
}

func isDevice(name string) bool {
	if len(name) == 4 && name[3] >= '1' && name[3] <= '9' {
		return name[:3] == "com" || name[:3] == "lpt"
	}
	return name == "con" || name == "prn" || name == "aux" || name == "nul"
}
