package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/shell"
	"permplay/engine/span"
)

// folderWalk is what can be said about where a line's commands run.
type folderWalk struct {
	// changes lists the commands that change folder.
	changes []*shell.Command
	// folder is where relative paths start.
	folder string
	// lost is true when the line changes folder in a way that Claude Code does not follow. Paths are
	// then judged from the working folder, and deny rules also try the guess.
	lost  bool
	guess string
	// blind is true when not even the guess is safe, because the folder is not spelt out, lies
	// outside the working folders, or may not exist when it is reached.
	blind bool
}

// staysPut reports whether the command is exactly `cd` and the working folder, which is ignored.
func (b *bashTrial) staysPut(c *shell.Command) bool {
	folder, isCd := strings.CutPrefix(c.Span.In(b.line.Text), "cd ")
	return isCd && strings.Replace(folder, "$HOME", b.Disk.Home, 1) == b.Disk.Cwd && len(c.Redirects) == 0
}

func (b *bashTrial) followFolders() folderWalk {
	walk := folderWalk{folder: b.Disk.Cwd, guess: b.Disk.Cwd}
	for i := range b.line.Commands {
		if c := &b.line.Commands[i]; c.ChangesFolder() && (!b.staysPut(c) || len(b.line.Pipes) > 0) {
			walk.changes = append(walk.changes, c)
		}
	}
	if len(walk.changes) == 0 {
		return walk
	}
	first := walk.changes[0]
	target, plain := first.PlainTarget()
	folder := b.Disk.Abs(target)
	walk.blind = !plain || b.workingFolder(folder) == ""
	if plain && len(walk.changes) == 1 && first == &b.line.Commands[0] && b.line.OnlyAnd() {
		walk.folder, walk.guess = folder, folder
		return walk
	}
	exists, _ := b.Disk.HasFolder(folder)
	walk.lost, walk.blind = true, walk.blind || !exists || len(walk.changes) > 1 || !b.line.OnlyReads()
	return walk
}

// enter moves the guess past a command that changes folder.
func (w *folderWalk) enter(b *bashTrial, files shell.Files) {
	if w.lost && files.Program == "cd" && len(files.Paths) == 1 {
		w.guess = b.Disk.From(w.guess, files.Paths[0].Value)
	}
}

// checkFolderChanges finds the mixes of cd with other commands that prompt even when each part is fine.
// It reports whether there is none.
func (b *bashTrial) checkFolderChanges(plantsRepository span.Span) (passes bool) {
	changes := slices.DeleteFunc(slices.Clone(b.walk.changes), b.staysPut)
	for i := 1; i < len(changes); i++ {
		// Each piece of a pipeline may have one, but not straight after the pipe.
		if changes[i].Operator == "|" || b.line.PieceNumber(changes[i]) == b.line.PieceNumber(changes[i-1]) {
			b.add(unapproved, StageGuards, ManyFolderChanges, changes[i].Span)
			return false
		}
	}
	if !slices.ContainsFunc(b.line.Commands, func(c shell.Command) bool { return c.RunsGit() }) {
		return true
	}
	passes = plantsRepository.Empty()
	leaves := func(c *shell.Command) bool {
		target, plain := c.PlainTarget()
		return !plain || b.Disk.Abs(target) != b.Disk.Cwd
	}
	if i := slices.IndexFunc(changes, leaves); i >= 0 {
		b.add(unapproved, StageGuards, GitAfterFolderChange, changes[i].Span)
		passes = false
	}
	if !plantsRepository.Empty() {
		b.add(unapproved, StageGuards, GitAfterPlanting, plantsRepository)
	}
	return passes
}

// repositoryParts are the names that make a folder look like a bare repository to git.
var repositoryParts = []string{"HEAD", "objects", "refs", "hooks"}

// plantedPart marks the last write to one of those names.
func plantedPart(files shell.Files, redirects []shell.Redirect) (at span.Span) {
	note := func(access shell.Access) {
		first, _, _ := strings.Cut(strings.TrimPrefix(access.Value, "./"), "/")
		if access.Use&shell.Guarded != 0 && slices.Contains(repositoryParts, first) {
			at = access.Span
		}
	}
	for _, r := range redirects {
		note(redirectAccess(r))
	}
	for _, access := range files.Paths {
		note(access)
	}
	return at
}
