package readonly

// gitEntries lists the read-only git commands. The subcommand must follow git directly: -C, -c and --no-pager
// all prompt. A longer name stands before a shorter one that it starts with.
var gitEntries = []Entry{
	{Name: "git blame", FlagsAfterDashes: true, Flags: `
		-C -e -f -l -L=S -M -n -p -s -t -w --abbrev=N --color --date=S --ignore-rev=S --ignore-revs-file=S
		--incremental --line-porcelain --no-color --porcelain --root --score-debug --show-email --show-name
		--show-number --show-stats`},
	{Name: "git branch", Condition: ListsBranches, Flags: `
		-a -i -l -r -v --abbrev=N --all --color --column --contains=S --ignore-case --list --merged --no-abbrev
		--no-color --no-column --no-contains=S --no-merged --points-at=S --remotes --show-current --sort=S
		--verbose`},
	{Name: "git cat-file", Flags: `-e -p -s -t --batch-check`},
	{Name: "git config --get", Flags: `
		-z --bool --bool-or-int --default=S --expiry-date --global --int --local --name-only --null --path
		--show-origin --show-scope --system --type=S --worktree`},
	{Name: "git describe", Flags: `
		--abbrev=N --always --broken --candidates=N --contains --dirty --exact-match --exclude=S --long
		--match=S --tags`},
	{Name: "git diff", Flags: `
		-B -C -D -G=S -l -M -O=S -p -R -s -S=S -u --abbrev=N --binary --break-rewrites --cached --check --color
		--color-words --diff-algorithm=S --diff-filter=S --dirstat --exit-code --find-copies
		--find-copies-harder --find-renames --full-index --function-context --histogram --ignore-all-space
		--ignore-blank-lines --ignore-space-at-eol --ignore-space-change --inter-hunk-context=N
		--irreversible-delete --minimal --name-only --name-status --no-color --no-ext-diff --no-index
		--no-renames --numstat --patch-with-stat --patience --pickaxe-all --pickaxe-regex --quiet --relative=S
		--shortstat --staged --stat --summary --word-diff --word-diff-regex=S --ws-error-highlight=S`},
	{Name: "git for-each-ref", Condition: PlainFormat, Flags: `
		--contains=S --count=N --format=S --merged=S --no-contains=S --no-merged=S --points-at=S --sort=S`},
	{Name: "git grep", Flags: `
		-A=N -B=N -c -C=N -e=S -E -F -G -h -H -i -l -L -n -o -P -q -v -w --after-context=N --and --basic-regexp
		--before-context=N --break --cached --color --context=N --count --extended-regexp --files-with-matches
		--files-without-match --fixed-strings --full-name --heading --ignore-case --invert-match --line-number
		--max-depth=N --no-color --no-index --not --only-matching --or --perl-regexp --quiet
		--recurse-submodules --threads=N --untracked --word-regexp`},
	{Name: "git log", Condition: PlainFormat, Flags: `
		-G=S -n=N -p -s -S=S --abbrev-commit --after=S --all --ancestry-path --author=S --author-date-order
		--before=S --boundary --branches --cherry-mark --cherry-pick --color --committer=S --date=S --date-order
		--decorate --dense --diff-filter=S --first-parent --follow --format=S --full-history --graph --grep=S
		--left-right --max-count=N --merges --name-only --name-status --no-color --no-decorate --no-ext-diff
		--no-max-parents --no-merges --no-min-parents --no-patch --no-walk --numstat --oneline --patch
		--pickaxe-all --pickaxe-regex --pretty=S --relative-date --remotes --reverse --shortstat
		--simplify-merges --since=S --skip=N --source --sparse --stat --tags --topo-order --until=S
		--walk-reflogs`},
	{Name: "git ls-files", Flags: `
		-c -d -f -i -k -m -o -s -t -u -v -x=S -X=S -z --abbrev=N --cached --debug --deleted --directory --eol
		--error-unmatch --exclude=S --exclude-from=S --exclude-per-directory=S --exclude-standard --full-name
		--ignored --killed --modified --no-empty-directory --others --recurse-submodules --stage --unmerged`},
	{Name: "git ls-remote", Condition: NoRemote, Flags: `
		-b -h -q -t --branches --exit-code --get-url --heads --quiet --refs --sort=S --symref --tags`},
	{Name: "git merge-base", Flags: `
		--all --fork-point --independent --is-ancestor --octopus`},
	{Name: "git reflog", Condition: ShowsReflog, Flags: `
		-n=N --after=S --all --author=S --before=S --branches --committer=S --date=S --decorate --graph --grep=S
		--max-count=N --no-decorate --oneline --relative-date --remotes --since=S --tags --until=S`},
	{Name: "git remote show", Condition: NamesRemote, Flags: `-n`},
	{Name: "git remote", Condition: OnlyFlags, Flags: `-v --verbose`},
	{Name: "git rev-list", Condition: PlainFormat, Flags: `
		-n=N --abbrev=N --abbrev-commit --after=S --all --ancestry-path --author=S --before=S --branches
		--committer=S --count --dense --first-parent --format=S --full-history --graph --grep=S --max-age=N
		--max-count=N --max-parents=N --merges --min-age=N --min-parents=N --no-max-parents --no-merges
		--no-min-parents --oneline --pretty=S --remotes --reverse --since=S --skip=N --source --sparse --tags
		--until=S --walk-reflogs`},
	{Name: "git rev-parse", Flags: `
		--abbrev-ref --absolute-git-dir --git-common-dir --git-dir --is-bare-repository --is-inside-git-dir
		--is-inside-work-tree --is-shallow-repository --is-shallow-update --path-prefix --short=S --show-cdup
		--show-prefix --show-toplevel --symbolic --symbolic-full-name --verify`},
	{Name: "git shortlog", Condition: PlainFormat, Flags: `
		-c -e -n -s --after=S --all --author=S --before=S --branches --committer --email --format=S --group=S
		--no-merges --numbered --remotes --since=S --summary --tags --until=S`},
	{Name: "git show", Condition: PlainFormat, Flags: `
		-m -p -s --abbrev-commit --color --color-words --date=S --decorate --diff-filter=S --first-parent
		--format=S --graph --name-only --name-status --no-color --no-decorate --no-ext-diff --no-patch --numstat
		--oneline --patch --pretty=S --quiet --raw --relative-date --shortstat --stat --word-diff
		--word-diff-regex=S`},
	{Name: "git stash list", FlagsAfterDashes: true, Flags: `
		-n=N --all --branches --date=S --decorate --graph --max-count=N --no-decorate --oneline --relative-date
		--remotes --tags`},
	{Name: "git stash show", Flags: `
		-p -s --abbrev=N --color --diff-filter=S --name-only --name-status --no-color --no-ext-diff --no-patch
		--numstat --patch --shortstat --stat --word-diff --word-diff-regex=S`},
	{Name: "git status", Flags: `
		-b -M=S -s -u=S -v --ahead-behind --branch --column --find-renames=S --ignore-submodules=S --ignored
		--long --no-ahead-behind --no-column --no-renames --porcelain --renames --short --untracked-files=S
		--verbose`},
	{Name: "git tag", Condition: ListsTags, Flags: `
		-i -l -n=N --column --contains=S --format=S --ignore-case --list --merged=S --no-column --no-contains=S
		--no-merged=S --points-at=S --sort=S`},
	{Name: "git worktree list", Flags: `-v --expire=S --porcelain --verbose`},
}
