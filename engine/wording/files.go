package wording

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// MaxProblems bounds the problems that are listed under a file. The editor underlines more.
const MaxProblems = 5

// Status says whether a file loaded, and how many of its rules count.
func (c Catalogue) Status(source *settings.Source) Message {
	if !source.Loaded {
		return c.Say("file.notLoaded")
	}
	counted := 0
	for _, r := range source.Rules {
		if source.Counts(r) {
			counted++
		}
	}
	if counted < len(source.Rules) {
		return c.Say("file.partly", strconv.Itoa(counted), strconv.Itoa(len(source.Rules)))
	}
	return c.Count("file.loaded", counted)
}

// Problem words what is wrong in a file, and then what that costs.
func (c Catalogue) Problem(file *settings.File, p settings.Problem) []Message {
	args := make([]string, len(p.Args))
	for i, arg := range p.Args {
		args[i] = Clip(arg, QuoteLength)
	}
	sentences := []Message{c.Say(p.Code, args...)}
	denies := file.Lost[scenario.Deny]
	all := denies + file.Lost[scenario.Ask] + file.Lost[scenario.Allow]
	switch key := "cost." + string(p.Cost); {
	case p.Cost == settings.CostFile && denies > 0:
		return append(sentences, c.Count(key+".denies", denies))
	case p.Cost == settings.CostFile && all > 0:
		return append(sentences, c.Count(key+".rules", all))
	case c.Has(key):
		return append(sentences, c.Say(key))
	}
	return sentences
}

// Facts words where a scenario's environment differs from the default, files with text aside.
func (c Catalogue) Facts(s *scenario.Scenario) []Message {
	var facts []Message
	add := func(holds bool, key string, args ...string) {
		if holds {
			facts = append(facts, c.Say("fact."+key, args...))
		}
	}
	home, cwd, gitRoot := s.Folders()
	add(home != scenario.DefaultHome, "home", home)
	add(cwd != scenario.DefaultCwd, "cwd", cwd)
	add(gitRoot != cwd && gitRoot != "", "gitRoot", gitRoot)
	add(gitRoot == "", "noRepository")
	add(!s.IsTrusted(), "untrusted")
	add(s.LocalTracked, "localTracked")
	add(s.GitBranch != "", "gitBranch", s.GitBranch)
	add(s.GitClean != nil && *s.GitClean, "gitClean")
	add(s.GitClean != nil && !*s.GitClean, "gitChanged")
	add(len(s.Variables) > 0, "variables", strings.Join(s.Variables, " "))
	add(s.Skill != "", "skill", s.Skill)
	add(s.Subagent != "", "subagent", s.Subagent)
	add(s.AllowBypass, "flag", "--allow-dangerously-skip-permissions", "")
	add(len(s.AlwaysAsk) > 0, "alwaysAsk", strings.Join(s.AlwaysAsk, " "))
	add(len(s.AllowedTools) > 0, "flag", "--allowedTools", strings.Join(s.AllowedTools, " "))
	add(len(s.DisallowedTools) > 0, "flag", "--disallowedTools", strings.Join(s.DisallowedTools, " "))
	add(len(s.AddDirs) > 0, "flag", "--add-dir", strings.Join(s.AddDirs, " "))
	for _, link := range slices.Sorted(maps.Keys(s.Symlinks)) {
		add(true, "symlink", ShortPath(s, link), ShortPath(s, s.Symlinks[link]))
	}
	for _, path := range slices.Sorted(maps.Keys(s.Files)) {
		add(s.Files[path] == "", "exists", ShortPath(s, path))
	}
	for _, path := range s.Absent {
		add(true, "absent", ShortPath(s, path))
	}
	add(s.FilesComplete, "filesComplete")
	return facts
}
