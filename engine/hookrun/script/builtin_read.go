package script

import (
	"slices"
	"strings"

	"permplay/engine/hookrun/script/tools"
)

func (sh *shell) read(p *tools.Process) int {
	options, names := p.Parse("+r s a= d= t= u= p=")
	if options.Has("s", "a", "d", "t", "u") || len(names) == 0 {
		sh.needBash(strings.Join(p.Args, " "))
	}
	if options.Value("t", "") == "0" {
		p.Refuse("-t 0")
	}
	input := p.Streams[descriptorNumber(options.Value("u", "0"))]
	if input == nil {
		return p.Fail(1, "invalid file descriptor")
	}
	line, complete := takeLine(input, (options.Value("d", "\n") + "\x00")[0], options.Has("r"))
	separators := defaultSeparators
	if variable := sh.variables().Get("IFS"); variable.IsSet() {
		separators = variable.String()
	}
	switch {
	case options.Has("a"):
		sh.setArray(options.Value("a", ""), splitFields(line, separators, -1))
	case len(names) == 0:
		sh.set("REPLY", strings.ReplaceAll(line, escapeMark, ""))
	default:
		fields := slices.Concat(splitFields(line, separators, len(names)), make([]string, len(names)))
		for i, name := range names {
			sh.set(name, fields[i])
		}
	}
	return tools.Status(complete)
}

// escapeMark stands before a character that read must not split at.
const escapeMark = "\x00"

// takeLine reads up to the delimiter, and reports whether there was one.
func takeLine(input *tools.Stream, delimiter byte, raw bool) (line string, complete bool) {
	var out strings.Builder
	for input.Unread != "" {
		char := input.Unread[0]
		input.Unread = input.Unread[1:]
		switch {
		case char == delimiter:
			return out.String(), true
		case char == '\\' && !raw && input.Unread != "":
			if input.Unread[0] != '\n' {
				out.WriteString(escapeMark + input.Unread[:1])
			}
			input.Unread = input.Unread[1:]
		case char != 0:
			out.WriteByte(char)
		}
	}
	return out.String(), false
}

// splitFields splits as read does: the last of the wanted fields takes the rest of the line.
func splitFields(line, separators string, wanted int) (fields []string) {
	blanks := strings.Map(func(r rune) rune {
		if strings.ContainsRune(defaultSeparators, r) {
			return r
		}
		return -1
	}, separators)
	for line = strings.Trim(line, blanks); line != ""; {
		end := 0
		for end < len(line) && (strings.IndexByte(separators, line[end]) < 0 || strings.HasSuffix(line[:end], escapeMark)) {
			end++
		}
		field, rest := line[:end], strings.TrimLeft(line[end:], blanks)
		if strings.IndexAny(rest, separators) == 0 {
			rest = strings.TrimLeft(rest[1:], blanks)
		}
		if len(fields) == wanted-1 && rest != "" {
			field, rest = line, ""
		}
		fields, line = append(fields, strings.ReplaceAll(field, escapeMark, "")), rest
	}
	return fields
}

func (sh *shell) mapfile(p *tools.Process) int {
	options, names := p.Parse("+t d=")
	delimiter := (options.Value("d", "\n") + "\x00")[:1]
	var items []string
	for item := range strings.SplitAfterSeq(p.Streams[0].ReadAll(), delimiter) {
		if item == "" {
			break
		}
		if options.Has("t") || delimiter == "\x00" {
			item = strings.TrimSuffix(item, delimiter)
		}
		items = append(items, item)
	}
	sh.setArray(append(names, "MAPFILE")[0], items)
	return 0
}
