package tools

import (
	"regexp"
	"strconv"
	"strings"

	"permplay/engine/hookrun/script/regex"
)

const grepOptions = "E|extended-regexp F|fixed-strings G|basic-regexp P|perl-regexp e|regexp= f|file= " +
	"i|ignore-case v|invert-match w|word-regexp x|line-regexp c|count l|files-with-matches o|only-matching " +
	"q|quiet|silent s|no-messages n|line-number h|no-filename H|with-filename m|max-count= a|text z|null-data"

func grep(p *Process) int {
	options, names := p.Parse(grepOptions)
	patterns, names, ok := p.grepPatterns(options, names)
	if !ok {
		return 2
	}
	search := grepSearch{Process: p, options: options, matcher: p.grepMatcher(patterns, options), end: "\n"}
	if options.Has("z") {
		search.end = "\x00"
	}
	matched, failed := false, false
	for _, name := range orStdin(names) {
		if name != "-" && options.Has("s") && p.OpenInput(name) == nil {
			failed = true
			continue
		}
		text, ok := p.read(name)
		if name == "-" {
			name = "(standard input)"
		}
		search.prefix = ""
		if options.Has("H") || len(names) > 1 && !options.Has("h") {
			search.prefix = name + ":"
		}
		failed = failed || !ok
		matched = ok && search.file(name, text) || matched
	}
	if failed && (!matched || !options.Has("q")) {
		return 2
	}
	return Status(matched)
}

// grepPatterns gathers the patterns, one a line, and returns the operands that are left.
func (p *Process) grepPatterns(options Options, operands []string) (patterns, names []string, ok bool) {
	given := options["e"]
	if !options.Has("e", "f") {
		if len(operands) == 0 {
			p.refuseArguments()
		}
		given, operands = operands[:1], operands[1:]
	}
	for _, text := range given {
		patterns = append(patterns, strings.Split(text, "\n")...)
	}
	for _, name := range options["f"] {
		text, ok := p.read(name)
		if !ok {
			return nil, nil, false
		}
		patterns = append(patterns, lines(text)...)
	}
	return patterns, operands, true
}

// shownGroup names the part of a match that -o prints, where that is not all of it.
const shownGroup = "shown"

func (p *Process) grepMatcher(patterns []string, options Options) *regexp.Regexp {
	dialect := regex.Basic
	switch {
	case options.Has("E") || p.Args[0] == "egrep":
		dialect = regex.Egrep
	case options.Has("F") || p.Args[0] == "fgrep":
		dialect = regex.Fixed
	}
	branches := []string{`[^\x00-\x{10FFFF}]`} // no pattern matches nothing
	for _, pattern := range patterns {
		if options.Has("P") {
			branches = append(branches, "(?-s:"+fromPerl(pattern)+")")
		} else {
			branches = append(branches, regex.Translate(pattern, dialect))
		}
	}
	expression := "(?:" + strings.Join(branches, "|") + ")"
	switch {
	case options.Has("x"):
		expression = "^" + expression + "$"
	case options.Has("w") && options.Has("o"):
		p.Refuse("-ow")
	case options.Has("w"):
		expression = `(?:^|[^\pL\pN_])` + expression + `(?:[^\pL\pN_]|$)`
	}
	matcher := regex.Native(expression, strings.Join(patterns, "\n"), options.Has("i"))
	if !options.Has("P") {
		matcher.Longest()
	}
	return matcher
}

// fromPerl turns \K, or a plain look-behind at the start, into a group. Go reads most other Perl syntax.
func fromPerl(pattern string) string {
	before, after, found := strings.Cut(pattern, `\K`)
	if behind, looks := strings.CutPrefix(pattern, "(?<="); looks && !found {
		before, after, found = strings.Cut(behind, ")")
	}
	for _, half := range []string{before, after} {
		if _, err := regexp.Compile(half); err != nil || hasTopLevelBranch(half) {
			found = false
		}
	}
	if !found {
		return pattern
	}
	return before + "(?P<" + shownGroup + ">" + after + ")"
}

// hasTopLevelBranch reports whether a valid expression has a "|" outside parentheses.
func hasTopLevelBranch(expression string) bool {
	for i, char := range expression {
		if char == '|' {
			if _, err := regexp.Compile(expression[:i]); err == nil {
				return true
			}
		}
	}
	return false
}

type grepSearch struct {
	*Process
	options     Options
	matcher     *regexp.Regexp
	prefix, end string
}

// file searches one text, and reports whether a line was selected.
func (g grepSearch) file(name, text string) bool {
	count, most := 0, g.count(g.options.Value("m", strconv.Itoa(many)))
	for i, line := range records(text, g.end) {
		if count == most || g.matcher.MatchString(line) == g.options.Has("v") {
			continue
		}
		count++
		if !g.options.Has("q", "l", "c") {
			g.show(i+1, line)
		}
	}
	switch {
	case g.options.Has("q"):
	case g.options.Has("l") && count > 0:
		g.Println(name)
	case g.options.Has("c") && !g.options.Has("l"):
		g.Println(g.prefix + strconv.Itoa(count))
	}
	return count > 0
}

func (g grepSearch) show(number int, line string) {
	prefix := g.prefix
	if g.options.Has("n") {
		prefix += strconv.Itoa(number) + ":"
	}
	if !g.options.Has("o") {
		g.Print(prefix + line + g.end)
		return
	}
	group := max(0, g.matcher.SubexpIndex(shownGroup))
	for _, match := range g.matcher.FindAllStringSubmatch(line, -1) {
		if match[group] != "" {
			g.Print(prefix + match[group] + g.end)
		}
	}
}
