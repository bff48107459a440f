package tools

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/hookrun/script/regex"
)

func cut(p *Process) int {
	options, names := p.Parse("d|delimiter= f|fields= c|b|characters|bytes= s|only-delimited")
	delimiter := options.Value("d", "\t")
	if len(delimiter) != 1 || options.Has("f") == options.Has("c") {
		p.refuseArguments()
	}
	chosen := p.positions(options.Value("f", options.Value("c", "")))
	return p.mapLines(names, func(all []string) (kept []string) {
		for _, line := range all {
			switch {
			case options.Has("c"):
				kept = append(kept, string(pick([]byte(line), chosen)))
			case strings.Contains(line, delimiter):
				kept = append(kept, strings.Join(pick(strings.Split(line, delimiter), chosen), delimiter))
			case !options.Has("s"):
				kept = append(kept, line)
			}
		}
		return kept
	})
}

// positions reads a list such as "1,3-5,7-" as ranges.
func (p *Process) positions(list string) (ranges [][2]int) {
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, last := p.count(cmp.Or(from, "1")), p.count(cmp.Or(to, strconv.Itoa(many)))
		if first < 1 || last < first || from+to == "" {
			p.refuseArguments()
		}
		ranges = append(ranges, [2]int{first, last})
	}
	return ranges
}

func pick[T any](items []T, ranges [][2]int) (picked []T) {
	for i, item := range items {
		if slices.ContainsFunc(ranges, func(r [2]int) bool { return r[0] <= i+1 && i+1 <= r[1] }) {
			picked = append(picked, item)
		}
	}
	return picked
}

// tr works on bytes, as GNU's does.
func tr(p *Process) int {
	options, sets := p.parseOperands("+d|delete s|squeeze-repeats c|C|complement", 1, 2)
	from := p.byteSet(sets[0])
	if options.Has("c") {
		from = bytesWhere(func(b byte) bool { return !slices.Contains(from, b) })
	}
	to := from
	if len(sets) == 2 {
		to = p.byteSet(sets[1])
	}
	if len(to) == 0 || len(sets) == 1 && !options.Has("d", "s") || len(sets) == 2 && options.Has("d") && !options.Has("s") {
		p.refuseArguments()
	}
	var out []byte
	for _, b := range []byte(p.Streams[0].ReadAll()) {
		if i := bytes.LastIndexByte(from, b); i >= 0 {
			if options.Has("d") {
				continue
			}
			b = to[min(i, len(to)-1)]
		}
		if len(out) == 0 || out[len(out)-1] != b || !options.Has("s") || !slices.Contains(to, b) {
			out = append(out, b)
		}
	}
	p.Print(string(out))
	return 0
}

func bytesWhere(holds func(byte) bool) (set []byte) {
	for b := range 256 {
		if holds(byte(b)) {
			set = append(set, byte(b))
		}
	}
	return set
}

// byteSet spells out the classes and ranges in one of tr's operands.
func (p *Process) byteSet(text string) (set []byte) {
	if strings.Contains(text, "*]") && strings.Contains(text, "[") || strings.Contains(text, "[=") {
		p.Refuse(text)
	}
	for text != "" {
		if class, rest, closed := strings.Cut(text, ":]"); closed && strings.HasPrefix(class, "[:") {
			member := regex.Native("["+class+":]]", text, false)
			set, text = append(set, bytesWhere(func(b byte) bool { return member.Match([]byte{b}) })...), rest
			continue
		}
		first, rest := setByte(text)
		last := first
		if len(rest) > 1 && rest[0] == '-' {
			last, rest = setByte(rest[1:])
		}
		if last < first {
			p.Refuse(text)
		}
		set, text = append(set, bytesWhere(func(b byte) bool { return first <= b && b <= last })...), rest
	}
	return set
}

func setByte(text string) (b byte, rest string) {
	if text[0] != '\\' || len(text) == 1 {
		return text[0], text[1:]
	}
	if char, rest := plainEscapes.escape(text[1:]); rest != text[1:] {
		return char[0], rest
	}
	return text[1], text[2:]
}
