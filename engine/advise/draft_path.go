package advise

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/survey/catalogue"
)

// pathRules returns the rule for one path, and the one for its folder. They are the same where the folder
// is too much to allow.
func (m remedy) pathRules(family, absolute string, scope scenario.Scope) (narrow, wide string) {
	narrow = rule.Format(family, m.pattern(absolute, scope))
	folder := path.Dir(absolute)
	if disk.Within(folder, m.Disk.Cwd) || disk.Within(folder, m.Disk.Home) || m.want == scenario.Allow && m.isSensitive(folder) {
		return narrow, narrow
	}
	return narrow, rule.Format(family, m.pattern(folder, scope)+"/**")
}

// systemFolders hold programs, their configuration and their data. privateFolders do so at any depth.
const (
	systemFolders  = "etc var usr bin sbin lib opt root run proc sys dev boot private system windows programdata"
	privateFolders = "library appdata snap private certs ssl tls pki vault backup backups"
)

// isSensitive reports whether a folder is of a kind that tends to hold secrets or programs, whether or
// not the catalogue lists it. Every hidden folder is.
func (m remedy) isSensitive(folder string) bool {
	name, inside := strings.CutPrefix(folder, m.Disk.Cwd+"/")
	if !inside {
		name, inside = strings.CutPrefix(folder, m.Disk.Home+"/")
	}
	names := strings.Split(strings.ToLower(strings.TrimPrefix(name, "/")), "/")
	return !inside && ascii.Listed(systemFolders, names[0]) || slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(name, ".") || ascii.Listed(privateFolders, name) || catalogue.Suggests(name) == catalogue.ReadsSecrets
	})
}

// pattern returns the path pattern that, in a file of the scope, names one path and no other.
func (m remedy) pattern(absolute string, scope scenario.Scope) string {
	if name, inside := strings.CutPrefix(absolute, m.Disk.Cwd+"/"); inside && scope != scenario.User {
		if top, _, nested := strings.Cut(name, "/"); nested && ascii.Listed(topFolders, top) {
			return "./" + escapePath(name) // `/tmp/a` would look absolute
		}
		return "/" + escapePath(name) // `./name` would match at any depth
	}
	if name, inside := strings.CutPrefix(absolute, m.Disk.Home+"/"); inside {
		return "~/" + escapePath(name)
	}
	if absolute == m.Disk.Home {
		return "~/**"
	}
	return "/" + escapePath(absolute)
}

func escapePath(name string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(name)
}

// restsOnAssumedFolders reports whether the edits work only because of the folders that stand in for
// those that a scenario leaves out. A call that spells those out is taken at its word.
func (m remedy) restsOnAssumedFolders(edits []Edit) bool {
	if m.Scenario.Home != "" && m.Scenario.Cwd != "" || strings.Contains(m.call.Subject(), scenario.DefaultHome+"/") {
		return false
	}
	moved := Fix{Edits: edits}.Apply(m.Scenario)
	if moved.Home == "" {
		moved.Home = "/" + anything + "/home"
	}
	if moved.Cwd == "" {
		moved.Cwd = "/" + anything + "/a/b/c"
	}
	return Verdict(m.With(moved).Decide(m.call, m.outcomes)) != m.want
}
