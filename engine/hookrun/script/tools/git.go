package tools

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/hookrun/script/gap"
)

// Repository is what a scenario says of its git repository.
type Repository struct {
	// Root is empty where there is none, and Branch where it is not stated.
	Root, Branch string
	Clean        *bool
}

// RemarkChanges is about a listing of changes that the scenario does not name.
const RemarkChanges = "script.madeUpChange"

// changedFile stands for the changes of a tree that is not clean. It is modified, and not staged.
const changedFile = "changed.txt"

const statusNoRepository = 128

// git knows where the repository is and what the scenario states, and nothing of what it holds.
func git(p *Process) int {
	options, args := p.Parse("+C= no-pager no-optional-locks")
	dir := p.Files.Resolve(p.Abs(options.Value("C", ".")))
	question := gitQuestions[gitForm(args)]
	switch root := p.Repository.Root; {
	case question != nil && root == "":
		return p.Fail(statusNoRepository, "not a git repository")
	case question == nil || !strings.HasPrefix(dir+"/", root+"/"):
		p.refuseArguments()
	case options.Has("C") && !p.UnaryTest("-d", dir):
		return p.Fail(statusNoRepository, "cannot change to '%s'", dir)
	}
	answer, status := question(p, strings.TrimPrefix(dir+"/", p.Repository.Root+"/"))
	p.Print(answer)
	return status
}

// gitForm spells a command in one way, without what makes no difference to the answers here.
func gitForm(args []string) string {
	same := map[string]string{"-s": "--porcelain", "--porcelain=v1": "--porcelain", "--staged": "--cached"}
	var form []string
	for _, arg := range args {
		if arg == "--short" && args[0] == "status" {
			arg = "-s"
		}
		if !slices.Contains([]string{"-q", "-uno", "--untracked-files=no", "--untracked-files=all"}, arg) && (arg != "--quiet" || args[0] != "symbolic-ref") {
			form = append(form, cmp.Or(same[arg], arg))
		}
	}
	return strings.TrimSuffix(strings.Join(form, " "), " --")
}

// gitQuestion is given the folder's path within the repository, which is empty or ends in a slash.
type gitQuestion func(p *Process, prefix string) (answer string, status int)

var gitQuestions = map[string]gitQuestion{
	"rev-parse --show-toplevel":       func(p *Process, _ string) (string, int) { return p.Repository.Root + "\n", 0 },
	"rev-parse --is-inside-work-tree": func(*Process, string) (string, int) { return "true\n", 0 },
	"rev-parse --show-prefix":         func(_ *Process, prefix string) (string, int) { return prefix + "\n", 0 },
	"rev-parse --git-dir":             gitFolder,
	"rev-parse --abbrev-ref HEAD":     onBranch(""),
	"branch --show-current":           onBranch(""),
	"symbolic-ref --short HEAD":       onBranch(""),
	"symbolic-ref HEAD":               onBranch("refs/heads/"),
	"status --porcelain":              changes(" M "+changedFile+"\n", 0),
	"diff --name-only":                changes(changedFile+"\n", 0),
	"diff --name-only HEAD":           changes(changedFile+"\n", 0),
	"diff --quiet":                    changes("", 1),
	"diff --quiet HEAD":               changes("", 1),
	"diff-index --quiet HEAD":         changes("", 1),
	"diff --cached --quiet":           staged,
	"diff --cached --name-only":       staged,
	"diff --cached":                   staged,
}

func gitFolder(p *Process, prefix string) (string, int) {
	if prefix == "" {
		return ".git\n", 0
	}
	return p.Repository.Root + "/.git\n", 0
}

func onBranch(namespace string) gitQuestion {
	return func(p *Process, _ string) (string, int) {
		if p.Repository.Branch == "" {
			gap.Raise(gap.GitBranch, strings.Join(p.Args, " "))
		}
		return namespace + p.Repository.Branch + "\n", 0
	}
}

func (p *Process) isClean() bool {
	if p.Repository.Clean == nil {
		gap.Raise(gap.GitClean, strings.Join(p.Args, " "))
	}
	return *p.Repository.Clean
}

// changes answers with nothing for a clean tree, and as given for another.
func changes(listing string, status int) gitQuestion {
	return func(p *Process, _ string) (string, int) {
		if p.isClean() {
			return "", 0
		}
		if listing != "" {
			p.Remark(RemarkChanges, changedFile)
		}
		return listing, status
	}
}

// staged is known only for a clean tree.
func staged(p *Process, _ string) (string, int) {
	if !p.isClean() {
		p.refuseArguments()
	}
	return "", 0
}
