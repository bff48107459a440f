package shell

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

// SetsUnsafeVariable reports whether any word could set a variable off the safe list. Like Claude
// Code's sandbox check, it suspects every word with an `=` that is not an option.
func (c *Command) SetsUnsafeVariable() bool {
	inner := c.Inner(SeenByPaths)
	takesScripts := len(inner) > 0 && ascii.Listed(scriptRunners, inner[0].Value)
	return slices.ContainsFunc(slices.Concat(c.Assigns, c.Words), func(w Word) bool {
		name, _, assigns := strings.Cut(w.withoutSubstitutions(), "=")
		isScript := takesScripts && len(strings.Fields(name)) > 1
		return assigns && !isScript && !strings.HasPrefix(name, "-") && !safeVariables[name]
	})
}

// scriptRunners may have an `=` in an argument, if several words stand before it.
const scriptRunners = "python python3 node deno bun ruby perl"

func (w Word) withoutSubstitutions() string {
	before, rest, found := strings.Cut(w.Value, "$(")
	if !w.Dynamic || !found {
		return w.Value
	}
	return before + "_" + rest[strings.LastIndexByte(rest, ')')+1:]
}

// touchyPrograms keep the sandbox from answering for a line on which some value is unknown.
const touchyPrograms = "rm rmdir jq awk gawk mawk nawk [ [[ : command env export declare typeset local readonly unset fc compgen"

// BearsUnknownValues reports whether the sandbox still answers for the command when some value on its line is unknown.
func (c *Command) BearsUnknownValues() bool {
	isTouchy := ascii.Listed(touchyPrograms, c.Program()) && (!c.Nested || c.HasDynamicWord())
	return !isTouchy && !c.HasHereDocument && !slices.ContainsFunc(c.Assigns, func(w Word) bool { return !isPlainAssignment(c.Typed(w)) })
}

// MayLeaveSandbox reports whether excludedCommands can count for the command. It cannot for one that
// redirects, changes folder, or points git at another folder.
func (c *Command) MayLeaveSandbox() bool {
	return len(c.Redirects) == 0 && !c.HasHereDocument && !c.ChangesFolder() && (c.Program() != "git" || !leadsGitAway(c.Inner(SeenByPaths)[1:]))
}

func leadsGitAway(args []Word) bool {
	isAway := func(w Word) bool {
		return strings.HasPrefix(w.Value, "/") || strings.HasPrefix(w.Value, "~") || strings.Contains("/"+w.Value+"/", "/../")
	}
	for i, arg := range args {
		name, _, _ := strings.Cut(arg.Value, "=")
		switch rest := args[i+1:]; {
		case ascii.Listed("-C --git-dir --work-tree", name):
			return true
		case ascii.Listed("clone init bundle", name), name == "worktree" && len(rest) > 0 && rest[0].Value == "add":
			return slices.ContainsFunc(rest, isAway)
		case !strings.HasPrefix(name, "-") && (i == 0 || args[i-1].Value != "-c"):
			return false
		}
	}
	return false
}
