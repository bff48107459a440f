package opened

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine/advise"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

// Place says what a folder is and where it lies, which a browser does not tell.
type Place struct {
	// Role is scenario.Project or scenario.User.
	Role      scenario.Scope
	Home, Cwd string
}

const configName = ".claude"

// userMarks are the names that only the user's own folder holds.
const userMarks = ".credentials.json history.jsonl stats-cache.json projects/ shell-snapshots/ statsig/ todos/ session-env/ file-history/"

// holdsConfig reports whether the settings lie in .claude, and not at the top.
func (f *Folder) holdsConfig() bool {
	return f.Name != configName && (f.has(configName+"/") || !f.has("settings.json") && !f.has("history.jsonl"))
}

func (f *Folder) role() scenario.Scope {
	switch {
	case f.holdsConfig() && f.has(".claude.json"): // a home folder
		return scenario.User
	case !f.holdsConfig() && slices.ContainsFunc(strings.Fields(userMarks), f.has):
		return scenario.User
	}
	return scenario.Project
}

// evidence returns the texts read so far that may name the machine's folders, with every separator a slash.
func (f *Folder) evidence() string {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(f.Texts)) {
		if base := path.Base(name); strings.HasPrefix(base, "settings.") || strings.Contains(name, "/plugins/") && path.Base(path.Dir(name)) == "plugins" {
			all.WriteString(f.Texts[name] + "\n")
		}
	}
	return strings.NewReplacer(`\"`, `"`, `\\`, "/", `\`, "/").Replace(all.String())
}

// namedPath returns the absolute path of a folder of this name, if the text has one.
func namedPath(text, name string) string {
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(" \t\r\n\"'()=;|&<>,", c) }) {
		word = strings.TrimSuffix(word, ":*") + "/"
		// A rule spells an absolute path with two slashes, and a drive as //c/.
		if rest, inRule := strings.CutPrefix(word, "//"); inRule && strings.Index(rest, "/") == 1 {
			word = strings.ToUpper(rest[:1]) + ":" + rest[1:]
		} else if inRule {
			word = word[1:]
		}
		if at := strings.Index(word, "/"+name+"/"); at > 0 && (word[0] == '/' && strings.Count(word[:at], "/") > 1 || disk.HasDrive(word)) {
			return word[:at+1+len(name)]
		}
	}
	return ""
}

// homeOfRecords reads a home folder off the names in projects/, such as -Users-ana-app. A dot or a
// hyphen in the user's name is lost there.
func (f *Folder) homeOfRecords(below string) string {
	for _, name := range f.Listings[below+"projects/"] {
		root := ""
		if drive, rest, onDrive := strings.Cut(name, "--"); onDrive && len(drive) == 1 {
			root, name = drive+":", "-"+rest
		}
		if parts := strings.Split(strings.TrimSuffix(name, "/"), "-"); len(parts) > 2 && parts[0] == "" && (parts[1] == "Users" || parts[1] == "home") {
			return root + "/" + parts[1] + "/" + parts[2]
		}
	}
	return ""
}

// locate fills in what the user has not said. Shown is false if the folder's own place is a guess.
func (f *Folder) locate(s *scenario.Scenario, given Place, below string) (p Place, shown bool) {
	slashed := func(folder string) string {
		if disk.HasDrive(folder) {
			return strings.ReplaceAll(folder, `\`, "/")
		}
		return folder
	}
	oldHome, oldCwd, _ := s.Folders()
	oldHome, oldCwd = slashed(oldHome), slashed(oldCwd)
	evidence := f.evidence()
	home := slashed(advise.SuggestFolders(&scenario.Scenario{Settings: map[scenario.Scope]string{scenario.User: evidence}}).Home)
	stated, cwd := "", ""
	if path.Base(oldHome) != path.Base(scenario.DefaultHome) {
		stated = oldHome
	}
	if given.Role == scenario.User {
		// Settings are copied between machines, and records are not.
		recorded := f.homeOfRecords(below)
		if !strings.HasPrefix(strings.ToLower(home), strings.ToLower(recorded)) {
			home = ""
		}
		shown, home = home != "", cmp.Or(home, stated, recorded)
	} else {
		// A project's files may name a teammate's home.
		if home = cmp.Or(stated, home); f.Name != configName {
			cwd = namedPath(evidence, f.Name)
		}
		shown = cwd != ""
	}
	home = cmp.Or(slashed(given.Home), home, oldHome)
	if given.Role == scenario.Project && f.Name != configName && f.Name != path.Base(oldCwd) {
		cwd = cmp.Or(cwd, path.Join(home, f.Name))
	}
	if rest, wasInHome := strings.CutPrefix(oldCwd, oldHome+"/"); wasInHome {
		oldCwd = path.Join(home, rest)
	}
	return Place{given.Role, home, cmp.Or(slashed(given.Cwd), cwd, oldCwd)}, shown
}
