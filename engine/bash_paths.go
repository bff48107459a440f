package engine

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/shell"
)

// checkPaths judges the files that a command names and redirects to.
func (b *bashTrial) checkPaths(c *shell.Command) partFacts {
	files := c.Files()
	var facts partFacts
	if files.Program == "" && len(c.Redirects) == 0 {
		return facts
	}
	from := b.walk.folder
	if files.Program == "cd" {
		from = b.Disk.Cwd
	} else if files.Folder != "" {
		from = b.Disk.From(from, files.Folder)
	}
	for _, access := range files.Paths {
		if files.Program != "cd" || len(b.walk.changes) < 2 {
			b.denyPath(access, from)
		}
	}
	for _, access := range files.Copies {
		b.denyPath(access, from)
	}
	for _, r := range c.Redirects {
		b.denyPath(redirectAccess(r), b.walk.folder)
	}
	b.walk.enter(b, files)
	facts.writes = files.Writes && !b.mayEdit(files, from)
	if b.line.Level == shell.Grouped {
		return facts
	}
	for _, r := range c.Redirects {
		facts.redirectPrompts = !b.checkRedirect(r) || facts.redirectPrompts
	}
	facts.operandPrompts = !b.checkOperands(c, files, from) && !b.followsCdOutside(files)
	facts.plantsRepository = plantedPart(files, c.Redirects)
	return facts
}

// followsCdOutside reports whether a program reads outside the working folders only because a cd led there. The fault is the cd's.
func (b *bashTrial) followsCdOutside(files shell.Files) bool {
	leaves := func(access shell.Access) bool { return b.workingFolder(b.Disk.Abs(access.Value)) == "" }
	return files.Program != "cd" && !files.Writes && b.workingFolder(b.walk.folder) == "" && !slices.ContainsFunc(files.Paths, leaves)
}

// mayEdit reports whether the mode or the Edit rules give leave for a program's writes. They never do for sed.
func (b *bashTrial) mayEdit(files shell.Files, from string) bool {
	isUnruled := func(access shell.Access) bool {
		return len(b.allow.edit.matching(b.Disk.From(from, access.Value))) == 0
	}
	return files.Program != "sed" && (b.acceptsEdits() || !slices.ContainsFunc(files.Paths, isUnruled))
}

func redirectAccess(r shell.Redirect) shell.Access {
	if r.Writes {
		return shell.Access{Word: r.Target, Use: shell.Changes | shell.Guarded}
	}
	return shell.Access{Word: r.Target, Use: shell.Reads}
}

// denyPath applies the Read and Edit deny rules to one path. Ask rules do not reach into commands.
func (b *bashTrial) denyPath(access shell.Access, from string) {
	if len(b.deny.read)+len(b.deny.edit) == 0 {
		return
	}
	name, globbed := globFolder(access.Value)
	if globbed && access.Use&shell.Guarded != 0 {
		return
	}
	other := b.walk.guess
	if b.walk.blind && !b.walk.lost {
		other = b.Disk.Cwd
	}
	for _, folder := range [...]string{from, other} {
		p := b.place(b.Disk.From(folder, name), access.Span)
		readDenied := access.Use&shell.Reads != 0 && b.restrict(b.deny.read, p)
		editDenied := access.Use&shell.Changes != 0 && b.restrict(b.deny.edit, p)
		if readDenied || editDenied || !b.walk.lost && !b.walk.blind {
			return
		}
	}
}

// globFolder returns the folder in which a pattern's first wildcard works, or a plain path as it is.
func globFolder(name string) (folder string, globbed bool) {
	wildcard := strings.IndexAny(name, "*?[")
	if wildcard < 0 {
		return name, false
	}
	return path.Dir(name[:wildcard] + "_"), true
}

func (b *bashTrial) checkOperands(c *shell.Command, files shell.Files, from string) bool {
	switch {
	case files.Unreadable != nil:
		b.add(unapproved, StageGuards, UnreadableOperands, files.Unreadable.Span, files.Program)
		return false
	case files.LateOption != nil && b.walk.blind && len(b.deny.read) > 0:
		b.add(unapproved, StageGuards, ReadAfterFolderChange, files.LateOption.Span)
		return false
	case files.Writes && b.walk.lost:
		b.add(unapproved, StageGuards, WriteAfterFolderChange, c.Span)
		// Each piece of a pipeline is also judged alone, as if the cd in another were not there.
		if b.line.Piece(c.Span.Start) != b.line.Piece(b.walk.changes[0].Span.Start) {
			for _, access := range files.Paths {
				b.protect(b.place(b.Disk.Abs(access.Value), access.Span))
			}
		}
		return false
	}
	passes := true
	for _, access := range files.Paths {
		if files.Program != "cd" && len(b.deny.read) > 0 && b.couldLieAnywhere(access.Word) {
			b.add(unapproved, StageGuards, ReadAfterFolderChange, access.Span)
			return false
		}
		if (access.Glob || access.Dynamic) && files.Program == "sed" {
			access.Use |= shell.Guarded
		}
		passes = b.checkPath(access, from, true) && passes
	}
	return passes
}

// couldLieAnywhere reports whether a path is relative to a folder that the walk cannot vouch for.
func (b *bashTrial) couldLieAnywhere(name shell.Word) bool {
	strays := name.Glob || strings.HasPrefix(name.Value, "..")
	return (b.walk.blind || b.walk.lost && strays) && !path.IsAbs(b.Disk.Expand(name.Value))
}

func (b *bashTrial) checkRedirect(r shell.Redirect) bool {
	switch name := r.Target.Value; {
	case name == "/dev/null", name == "/dev/stdin" && !r.Writes:
		return true
	case b.walk.lost:
		b.add(unapproved, StageGuards, WriteAfterFolderChange, r.Target.Span)
	case r.Target.Dynamic, strings.ContainsAny(name, "*?["):
		b.add(unapproved, StageGuards, UnreadablePath, r.Target.Span)
	case r.Writes && strings.HasPrefix(name, "~"):
		if !b.protect(b.place(b.Disk.Abs(name), r.Target.Span)) {
			b.add(unapproved, StageGuards, UnreadablePath, r.Target.Span)
		}
	default:
		return b.checkPath(redirectAccess(r), b.walk.folder, false)
	}
	return false
}

// checkPath judges one path. A command's own operand may be written inside the working folders on
// the strength of whatever approves the command; a redirection needs leave to edit.
func (b *bashTrial) checkPath(access shell.Access, from string, operand bool) bool {
	writes := access.Use&shell.Guarded != 0
	name, globbed := globFolder(access.Value)
	if writes && globbed || unreadable(access, writes) {
		b.add(unapproved, StageGuards, UnreadablePath, access.Span)
		return false
	}
	p, rules := b.place(b.Disk.From(from, name), access.Span), b.allow.read
	if writes {
		rules = b.allow.edit
		if b.protect(p) {
			return false
		}
	}
	inside := b.inside(p)
	switch {
	case climbsBack(access.Value):
		b.add(unapproved, StageGuards, ClimbingPath, access.Span)
	case inside && (!writes || operand), b.permit(rules, p):
		return true
	case inside && b.acceptsEdits():
		b.add(approved, StageAllow, EditAccepted, access.Span, string(b.Policy.Mode))
		return true
	case inside:
		b.add(unapproved, StageGuards, NoEditRule, access.Span, p.named)
	case writes && b.sandboxLetsWrite(p.real):
		b.add(noted, StageGuards, SandboxWritable, access.Span, p.named)
		return true
	default:
		b.outside(p, StageGuards)
	}
	return false
}

// unreadable reports whether a shell could make something else of the path.
func unreadable(access shell.Access, writes bool) bool {
	name := access.Value
	if access.Dynamic {
		return writes
	}
	if !writes {
		name = strings.ReplaceAll(name, "$((", "") // a sum of constants is a number
	}
	otherHome := len(name) > 1 && name[0] == '~' && name[1] != '/'
	return otherHome || writes && strings.ContainsAny(name, "{}") || strings.HasPrefix(name, "=") || strings.ContainsAny(name, "$`")
}

// climbsBack reports whether `..` follows a folder's name, which could be a symlink.
func climbsBack(name string) bool {
	if !strings.Contains(name, "..") {
		return false
	}
	descended := false
	for segment := range strings.SplitSeq(name, "/") {
		if segment == ".." && descended {
			return true
		}
		descended = descended || segment != ".." && segment != "." && segment != ""
	}
	return false
}
