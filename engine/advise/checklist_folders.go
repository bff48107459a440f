package advise

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
	"permplay/engine/internal/shell"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Question returns the question whether the folders are the reader's.
func (f Folders) Question() Question { return Question("folder:" + cmp.Or(f.Cwd, f.Home)) }

// guessFolders returns the folders, in place of those that the scenario leaves unsaid, in which the least
// of the call asks, and the policy there. That is nil if no guess helps.
func guessFolders(p *engine.Policy, call scenario.Call) (best Folders, there *engine.Policy) {
	asking := func(p *engine.Policy) (count int, byRule bool) {
		result := p.InMode(scenario.Default).Decide(call, nil)
		for _, step := range result.Steps {
			if step.Effect == scenario.Ask && step.Stage != engine.StageMode {
				count++
			}
		}
		return count, ruleIn(result) != nil
	}
	least, _ := asking(p)
	for _, guess := range candidateFolders(p.Scenario, call) {
		s := p.Scenario.Clone()
		s.Home, s.Cwd = cmp.Or(s.Home, guess.Home), cmp.Or(s.Cwd, guess.Cwd)
		// A file that could be read with no rule would never have prompted.
		other := p.With(s)
		if count, byRule := asking(other); count < least && (byRule || call.Tool == tool.Bash) {
			least, best, there = count, guess, other
		}
	}
	return best, there
}

// maxGuesses bounds the folders that are tried.
const maxGuesses = 12

// candidateFolders lists where the reader may be, the likeliest first: what the settings and the call
// suggest, the folder that the call changes to, and then the folders above the paths that it names.
func candidateFolders(s *scenario.Scenario, call scenario.Call) (all []Folders) {
	if len(call.Subject()) > maxSubject {
		return nil
	}
	asked := s.Clone()
	asked.Calls = []scenario.Call{call}
	named := SuggestFolders(asked)
	if s.Home != "" {
		named.Home = ""
	} else if under, found := homeIn(s.Cwd); found {
		named.Home = nativeForm(under.Home)
	}
	if all = []Folders{{Home: named.Home}}; s.Cwd != "" {
		return all
	}
	all = append(all, named)
	for _, folder := range foldersNamed(call) {
		for folder = strings.ReplaceAll(folder, `\`, "/"); mayBeProject(folder) && len(all) < maxGuesses; folder = path.Dir(folder) {
			all = append(all, Folders{named.Home, nativeForm(folder)})
		}
	}
	return all
}

func foldersNamed(call scenario.Call) (folders []string) {
	if tool.Named(call.Tool).TakesPath() {
		return []string{path.Dir(strings.ReplaceAll(call.Subject(), `\`, "/"))}
	}
	for _, c := range shell.Parse(call.Subject(), "~").Commands {
		files := c.Files()
		if c.ChangesFolder() && len(c.Words) == 2 {
			folders = append(folders, path.Clean(c.Words[1].Value))
		}
		folders = append(folders, files.Folder)
		for _, file := range files.Paths {
			folders = append(folders, path.Dir(file.Value))
		}
		for _, redirect := range c.Redirects {
			folders = append(folders, path.Dir(redirect.Target.Value))
		}
	}
	return folders
}

// mayBeProject leaves out relative paths, homes, hidden folders and the system's.
func mayBeProject(folder string) bool {
	segments := strings.Split(folder, "/")
	if disk.HasDrive(folder) {
		segments[0] = ""
	}
	rooted := len(segments) > 1 && (segments[0] == "" || segments[0] == "~") && segments[1] != ""
	return rooted && !ascii.Listed("etc usr tmp dev bin sbin lib proc sys Windows", segments[1]+segments[0]) &&
		(len(segments) > 3 || !ascii.Listed("home Users", segments[1])) &&
		!slices.ContainsFunc(segments, func(name string) bool { return name != "" && !isFolderName(name) })
}
