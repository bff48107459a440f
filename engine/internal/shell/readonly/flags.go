package readonly

import (
	"strings"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
)

// item is a flag with its value, if it takes one, or an operand, which has no flag.
type item struct{ flag, value string }

// optionalValues take a value only after =, so a separate one also counts as an operand.
const optionalValues = "--abbrev --iso-8601"

// scan checks args against the entry's flags and appends what it read to items.
func (e *Entry) scan(program string, args []string, items []item) ([]item, Verdict) {
	if verdict := refuseAny(args, looksExpandable); !verdict.ReadOnly {
		return nil, verdict
	}
	ended := false
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if ended || !isFlag(arg) {
			items = append(items, item{value: arg})
			// What follows the program that xargs runs belongs to that program.
			ended = ended || e.Condition == PrintingTarget
			continue
		}
		if arg == "--" {
			items = append(items, item{flag: arg})
			ended = !e.FlagsAfterDashes
			continue
		}
		flag, value, attached := strings.Cut(arg, "=")
		kind, listed := e.valueKind(flag)
		switch {
		case !listed && (attached || !e.isShorthand(program, flag)), kind == "" && attached:
			return nil, refused(arg)
		case kind != "" && !attached:
			i++
			if i == len(args) {
				return nil, refused(arg)
			}
			value = args[i]
		}
		descending := program == "git" && flag == "--sort" && attached && len(value) > 1 && ascii.OneOf(value[1], letters)
		if !fits(value, kind) || kind == "S" && strings.HasPrefix(value, "-") && !descending {
			return nil, refused(args[i])
		}
		items = append(items, item{flag, value})
		if !attached && ascii.Listed(optionalValues, flag) {
			items = append(items, item{value: value})
		}
	}
	return items, accepted
}

// valueKind returns what follows the = of a listed flag in the table, or "" for a switch.
func (e *Entry) valueKind(flag string) (kind string, listed bool) {
	if strings.ContainsAny(flag, space) {
		return "", false
	}
	for from := 0; ; {
		at := strings.Index(e.Flags[from:], flag)
		if at < 0 {
			return "", false
		}
		at += from
		from = at + len(flag)
		rest := e.Flags[from:]
		if (at == 0 || ascii.OneOf(e.Flags[at-1], space)) && (rest == "" || ascii.OneOf(rest[0], space+"=")) {
			if end := strings.IndexAny(rest, space); end >= 0 {
				rest = rest[:end]
			}
			return strings.TrimPrefix(rest, "="), true
		}
	}
}

// isShorthand accepts git's -5, a search tool's -A3, and a bundle of switches such as -rn.
// No other value may touch its flag: sort -k2 and git log -n5 prompt.
func (e *Entry) isShorthand(program, flag string) bool {
	if program == "git" && ascii.ConsistsOf(flag[1:], digits) {
		return true
	}
	if len(flag) < 3 || flag[1] == '-' {
		return false
	}
	if ascii.Listed("grep egrep fgrep rg", program) && ascii.ConsistsOf(flag[2:], digits) {
		if kind, _ := e.valueKind(flag[:2]); kind != "" {
			return true
		}
	}
	for i := 1; i < len(flag); i++ {
		if kind, listed := e.valueKind(string([]byte{'-', flag[i]})); !listed || kind != "" {
			return false
		}
	}
	return true
}

func fits(value, kind string) bool {
	switch kind {
	case "", "S":
		return true
	case "N":
		return ascii.ConsistsOf(value, digits)
	case "C":
		return utf8.RuneCountInString(value) == 1
	}
	return value == kind
}

// looksExpandable is blind to quoting, as Claude Code is here: grep 'a$' prompts.
func looksExpandable(arg string) bool {
	return strings.ContainsAny(arg, "$`") ||
		strings.Contains(arg, "{") && (strings.Contains(arg, ",") || strings.Contains(arg, ".."))
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }
