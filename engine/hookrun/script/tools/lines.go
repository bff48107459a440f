package tools

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ends reads the options and input of head or tail. It returns the lines or bytes, and the count as given.
func (p *Process) ends() (pieces []string, count string, status int) {
	if len(p.Args) > 1 && len(p.Args[1]) > 1 && strings.TrimRight(p.Args[1], "0123456789") == "-" {
		p = p.Child(slices.Concat(p.Args[:1], []string{"-n", p.Args[1][1:]}, p.Args[2:]))
	}
	options, names := p.parseOperands("n|lines= c|bytes= q|quiet", 0, 1)
	text, status := p.readAll(names)
	if !options.Has("c") {
		return slices.Collect(strings.Lines(text)), options.Value("n", "10"), status
	}
	for i := range len(text) {
		pieces = append(pieces, text[i:i+1])
	}
	return pieces, options.Value("c", ""), status
}

func head(p *Process) int {
	pieces, count, status := p.ends()
	count, allBut := strings.CutPrefix(count, "-")
	end := min(p.count(count), len(pieces))
	if allBut {
		end = len(pieces) - end
	}
	p.Print(strings.Join(pieces[:end], ""))
	return status
}

func tail(p *Process) int {
	pieces, count, status := p.ends()
	start := len(pieces) - p.count(strings.TrimPrefix(count, "-"))
	if strings.HasPrefix(count, "+") {
		start = p.count(count) - 1
	}
	p.Print(strings.Join(pieces[min(max(start, 0), len(pieces)):], ""))
	return status
}

// mapLines prints what change makes of the input's lines.
func (p *Process) mapLines(names []string, change func([]string) []string) int {
	text, status := p.readAll(names)
	for _, line := range change(lines(text)) {
		p.Println(line)
	}
	return status
}

func tac(p *Process) int {
	_, names := p.parseOperands("", 0, 1)
	text, status := p.readAll(names)
	for _, line := range slices.Backward(slices.Collect(strings.Lines(text))) {
		p.Print(line)
	}
	return status
}

func rev(p *Process) int {
	_, names := p.Parse("")
	text, status := p.readAll(names)
	for line := range strings.Lines(text) {
		chars := []rune(line)
		slices.Reverse(chars[:utf8.RuneCountInString(strings.TrimSuffix(line, "\n"))])
		p.Print(string(chars))
	}
	return status
}

func sortLines(p *Process) int {
	options, names := p.Parse("r|reverse u|unique n|numeric-sort f|ignore-case")
	byKey := func(a, b string) int {
		switch {
		case options.Has("n"):
			return cmp.Compare(leadingNumber(a), leadingNumber(b))
		case options.Has("f"):
			return strings.Compare(strings.ToUpper(a), strings.ToUpper(b))
		}
		return strings.Compare(a, b)
	}
	return p.mapLines(names, func(all []string) []string {
		if options.Has("u") {
			slices.SortStableFunc(all, byKey)
			all = slices.CompactFunc(all, func(a, b string) bool { return byKey(a, b) == 0 })
		}
		slices.SortFunc(all, func(a, b string) int { return cmp.Or(byKey(a, b), strings.Compare(a, b)) })
		if options.Has("r") {
			slices.Reverse(all)
		}
		return all
	})
}

// leadingNumber reads the number that text starts with, or 0.
func leadingNumber(text string) float64 {
	text = strings.TrimSpace(text)
	rest := strings.TrimLeft(strings.TrimPrefix(text, "-"), "0123456789")
	if fraction, found := strings.CutPrefix(rest, "."); found {
		rest = strings.TrimLeft(fraction, "0123456789")
	}
	number, _ := strconv.ParseFloat(text[:len(text)-len(rest)], 64)
	return number
}

func uniq(p *Process) int {
	options, names := p.parseOperands("c|count d|repeated u|unique", 0, 1)
	return p.mapLines(names, func(all []string) (kept []string) {
		for len(all) > 0 {
			line, count := all[0], 1
			for count < len(all) && all[count] == line {
				count++
			}
			all = all[count:]
			if options.Has("c") {
				line = fmt.Sprintf("%7d %s", count, line)
			}
			if count == 1 && !options.Has("d") || count > 1 && !options.Has("u") {
				kept = append(kept, line)
			}
		}
		return kept
	})
}

func paste(p *Process) int {
	options, names := p.parseOperands("s|serial d|delimiters=", 0, 1)
	delimiter, _ := Unescape(options.Value("d", "\t"), plainEscapes)
	if !options.Has("s") || len(delimiter) != 1 {
		p.refuseArguments()
	}
	return p.mapLines(names, func(all []string) []string { return []string{strings.Join(all, delimiter)} })
}

func wc(p *Process) int {
	options, names := p.parseOperands("l|lines w|words c|bytes m|chars", 0, 1)
	if len(options) != 1 {
		p.refuseArguments() // the width of several columns depends on the input's kind
	}
	text, status := p.readAll(names)
	counts := map[string]int{
		"l": strings.Count(text, "\n"), "w": len(strings.Fields(text)), "c": len(text), "m": utf8.RuneCountInString(text),
	}
	for option := range options {
		if status == 0 {
			p.Println(strings.Join(append([]string{strconv.Itoa(counts[option])}, names...), " "))
		}
	}
	return status
}

func seq(p *Process) int {
	_, operands := p.parseOperands("", 1, 3)
	first, step, last := 1, 1, p.count(operands[len(operands)-1])
	if len(operands) > 1 {
		first = p.count(operands[0])
	}
	if len(operands) > 2 {
		step = p.count(operands[1])
	}
	for n := first; n <= last; n += step {
		p.Step()
		p.Println(strconv.Itoa(n))
	}
	return 0
}

func base64Tool(p *Process) int {
	options, names := p.parseOperands("d|decode w|wrap=", 0, 1)
	text, status := p.readAll(names)
	if options.Has("d") {
		data, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			p.refuseArguments() // how much comes out before the error varies
		}
		p.Print(string(data))
		return status
	}
	encoded, width := base64.StdEncoding.EncodeToString([]byte(text)), p.count(options.Value("w", "76"))
	if width == 0 {
		p.Print(encoded)
		return status
	}
	for line := range slices.Chunk([]byte(encoded), width) {
		p.Println(string(line))
	}
	return status
}
