package advise

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

// Folders are a home and a project folder. Either may be empty.
type Folders struct{ Home, Cwd string }

// SuggestFolders returns the home and project folder that the scenario's settings and calls name,
// where they differ from the scenario's own. Rules written on another machine match only there.
func SuggestFolders(s *scenario.Scenario) Folders {
	if s.Home != "" && s.Cwd != "" {
		return Folders{}
	}
	d := disk.New(s)
	var texts []string
	for _, scope := range scenario.Scopes() {
		texts = append(texts, s.Settings[scope])
	}
	for _, call := range s.Calls {
		texts = append(texts, call.Subject())
	}
	homes, projects := tally{}, tally{}
	for _, text := range texts {
		for _, mention := range mentionedHomes(text) {
			homes.add(mention.Home)
			projects.add(mention.Cwd)
		}
	}
	home := homes.commonest("")
	if home == "" {
		return Folders{}
	}
	found := Folders{Home: home, Cwd: projects.commonest(home + "/")}
	if asWindows := (&disk.Disk{Windows: true}); asWindows.Posix(found.Home) == d.Home {
		found.Home = ""
		if s.Cwd != "" || projects.has(d.Cwd) {
			found.Cwd = ""
		}
	}
	return Folders{nativeForm(found.Home), nativeForm(found.Cwd)}
}

func nativeForm(folder string) string {
	if disk.HasDrive(folder) {
		return strings.ReplaceAll(folder, "/", `\`)
	}
	return folder
}

var (
	// projectShelves are the folders under a home that hold projects and are none themselves.
	projectShelves = strings.Fields("code src dev git github repos projects work workspace workspaces source sources " +
		"documents desktop downloads developer development onedrive sites go")
	// systemShelves hold no projects, and sharedHomes are nobody's.
	systemShelves = strings.Fields("AppData Library bin anaconda3 miniconda3 miniforge3 pkg Pictures")
	sharedHomes   = strings.Fields("linuxbrew Shared Public")
)

// pathEnds are the characters that end a path in a rule or a command.
const pathEnds = " \t\r\n\"'()=;|&<>,"

// mentionedHomes finds the paths in a text that lie under someone's home. It runs on every
// keystroke, so it jumps from one telling word to the next.
func mentionedHomes(text string) []Folders {
	var mentions []Folders
	for _, word := range [...]string{"Users", "/home/"} {
		for rest := text; ; {
			at := strings.Index(rest, word)
			if at < 0 {
				break
			}
			start, end := strings.LastIndexAny(rest[:at], pathEnds)+1, len(rest)
			if strings.Trim(rest[start:at], "/") != "" { // behind a drive
				at += spacedName(rest[at:])
			}
			if length := strings.IndexAny(rest[at:], pathEnds); length >= 0 {
				end = at + length
			}
			if mention, found := homeIn(rest[start:end]); found {
				mentions = append(mentions, mention)
			}
			rest = rest[end:]
		}
	}
	return mentions
}

// spacedName returns the length of `Users\Ana Lee` at the start of a text, or 0. A name on Windows may hold blanks.
func spacedName(text string) int {
	name := strings.TrimLeft(strings.TrimPrefix(text, "Users"), `/\`)
	length := strings.IndexAny(name, `/\:*-`+pathEnds[1:])
	if length <= 0 || !ascii.OneOf(name[length], `/\`) || ascii.OneOf(name[length-1], " .~") {
		return 0
	}
	return len(text) - len(name) + length
}

// homeIn returns the home that a path lies under, and the project if it seems to lie in one.
func homeIn(path string) (mention Folders, found bool) {
	segments := strings.FieldsFunc(strings.TrimSuffix(path, ":*"), func(c rune) bool { return c == '/' || c == '\\' })
	if len(segments) < 2 {
		return Folders{}, false
	}
	root, absolute := "", path[0] == '/'
	onDrive := disk.HasDrive(strings.TrimLeft(path, "/")) || absolute && len(segments[0]) == 1 // C:\ or /c/
	if onDrive && segments[1] == "Users" {
		root, segments, absolute = strings.ToUpper(segments[0][:1])+":", segments[1:], true
	}
	if !absolute || !startsAtHome(segments) {
		return Folders{}, false
	}
	mention.Home = root + "/" + segments[0] + "/" + segments[1]
	depth := 2
	for depth < len(segments) && slices.Contains(projectShelves, strings.ToLower(segments[depth])) {
		depth++
	}
	if startsAtProject(segments[depth:]) {
		mention.Cwd = root + "/" + strings.Join(segments[:depth+1], "/")
	}
	return mention, true
}

func startsAtHome(segments []string) bool {
	return len(segments) >= 2 && (segments[0] == "home" || segments[0] == "Users") &&
		isFolderName(segments[1]) && !slices.Contains(sharedHomes, segments[1])
}

func startsAtProject(segments []string) bool {
	if len(segments) == 0 {
		return false
	}
	isFile := len(segments) == 1 && strings.Contains(segments[0], ".")
	return !isFile && isFolderName(segments[0]) && !slices.Contains(systemShelves, segments[0])
}

func isFolderName(segment string) bool {
	return segment[0] != '.' && !strings.ContainsAny(segment, "*?[$:")
}

// tally counts how often each folder is named.
type tally map[string]int

func (t tally) add(folder string) {
	if folder != "" {
		t[folder]++
	}
}

func (t tally) has(folder string) bool { return t[folder] > 0 }

// commonest returns the most named folder with the prefix; ties go to the first in order.
func (t tally) commonest(prefix string) (best string) {
	for folder, count := range t {
		if strings.HasPrefix(folder, prefix) && (count > t[best] || count == t[best] && folder < best) {
			best = folder
		}
	}
	return best
}
