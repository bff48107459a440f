package shell

import (
	"maps"
	"slices"
)

// fileProgram says which of a program's arguments are paths. Each operand is one, by default.
type fileProgram struct {
	use Use
	// valued options take a value that is no path, and pathOptions one that is.
	valued, pathOptions string
	// patternOptions, if set, says that the first operand is a pattern unless one of these gives it.
	patternOptions string
	// standIn is the path that the program works on when it names none, if need be only with one
	// of the recursive option letters.
	standIn, recursive string
}

var (
	reader = fileProgram{use: Reads, pathOptions: "--files0-from --from-file --to-file"}
	writer = fileProgram{use: Changes | Guarded}
	awk    = fileProgram{use: Reads, valued: "-F -v", pathOptions: "-f", patternOptions: "-f"}
	grep   = fileProgram{
		use: Reads, standIn: ".", recursive: "rR", patternOptions: "-e --regexp -f --file", pathOptions: "-f --file --exclude-from",
		valued: "-e --regexp -A -B -C -m --max-count --after-context --before-context --context --include --exclude --exclude-dir",
	}
)

var filePrograms = map[string]fileProgram{
	"cat": reader, "head": reader, "tail": reader, "sort": reader, "uniq": reader, "wc": reader, "nl": reader,
	"file": reader, "stat": reader, "diff": reader, "cmp": reader, "comm": reader, "man": reader,
	"strings": reader, "hexdump": reader, "od": reader, "base64": reader, "tac": reader, "rev": reader,
	"fold": reader, "expand": reader, "unexpand": reader, "fmt": reader, "pr": reader, "tsort": reader, "numfmt": reader,
	"md5sum": reader, "sha1sum": reader, "sha256sum": reader,
	"ls":     {use: Reads, standIn: "."},
	"cut":    {use: Reads, valued: "-d -f -b -c --delimiter --fields --output-delimiter"},
	"paste":  {use: Reads, valued: "-d -sd --delimiters"},
	"column": {use: Reads, valued: "-s -o -c -ts --separator"},
	"awk":    awk, "gawk": awk,
	"grep": grep, "egrep": grep, "fgrep": grep,
	"rg": {
		use: Reads, standIn: ".", patternOptions: "-e --regexp -f --file", pathOptions: "-f --file --ignore-file",
		valued: "-e --regexp -A -B -C -m -g -t -T -r --glob --type --type-not --max-count --max-depth --replace " +
			"--after-context --before-context --context",
	},
	"jq":       {use: Reads, patternOptions: "-f", valued: "--indent --arg --argjson"},
	"git diff": {use: Reads},
	"git grep": {use: Reads, standIn: ".", patternOptions: grep.patternOptions, pathOptions: grep.pathOptions, valued: grep.valued},
	"find":     {use: Reads, standIn: ".", pathOptions: "-newer -anewer -cnewer -samefile -path -ipath -wholename -iwholename -lname -ilname"},
	"cd":       {use: Reads, standIn: "~"},
	"sed":      {use: Reads},

	"rm": writer, "rmdir": writer, "mkdir": writer, "touch": writer, "tee": writer, "cp": writer, "mv": writer,
}

// FilePrograms lists the programs whose paths are checked.
func FilePrograms() []string { return slices.Sorted(maps.Keys(filePrograms)) }

// knownByAnyPath lists the programs that are recognised as /bin/rm too.
var knownByAnyPath = set("rm rmdir cp mv")

// devices may be named by the programs that use them as their standard streams.
var devices = map[string]string{"tee": "/dev/null /dev/stdout /dev/stderr /dev/tty", "": "/dev/stdin"}
