package tools

import (
	"fmt"
	"strconv"
	"strings"
)

// Echo is bash's echo, and the program of that name.
func Echo(p *Process) int {
	args, end, escapes := p.Args[1:], "\n", false
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		for _, letter := range args[0][1:] {
			if letter == 'n' {
				end = ""
			} else {
				escapes = letter == 'e'
			}
		}
		args = args[1:]
	}
	text := strings.Join(args, " ") + end
	if escapes {
		text, _ = Unescape(text, BashEcho)
	}
	p.Print(text)
	return 0
}

// EscapeStyle says which backslash escapes a program knows.
type EscapeStyle struct {
	// letters are those beyond the common \n, \t and the like.
	letters string
	// zeroPrefix lets a 0 stand before three octal digits; bareOctal lets other digits start them.
	zeroPrefix, bareOctal bool
}

// The styles of the two shells' echo.
var (
	BashEcho = EscapeStyle{letters: "ceExuU", zeroPrefix: true}
	DashEcho = EscapeStyle{letters: "ce", zeroPrefix: true, bareOctal: true}

	formatEscapes = EscapeStyle{letters: `eExuU"'`, bareOctal: true}
	plainEscapes  = EscapeStyle{bareOctal: true}
)

// Unescape replaces backslash escapes. It reports whether \c cut the text short.
func Unescape(text string, style EscapeStyle) (result string, cut bool) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found {
			return out.String(), false
		}
		if strings.HasPrefix(after, "c") && strings.Contains(style.letters, "c") {
			return out.String(), true
		}
		var char string
		char, text = style.escape(after)
		out.WriteString(char)
	}
}

// escape reads what follows a backslash.
func (s EscapeStyle) escape(text string) (char, rest string) {
	const names, codes = `abfnrtv\eE"'`, "\a\b\f\n\r\t\v\\\x1b\x1b\"'"
	if text == "" {
		return `\`, ""
	}
	letter := text[0]
	known := strings.IndexByte(`abfnrtv\`+s.letters, letter) >= 0
	switch i := strings.IndexByte(names, letter); {
	case known && i >= 0:
		return codes[i : i+1], text[1:]
	case letter == '0' && s.zeroPrefix:
		code, rest := digits(text[1:], 8, 3)
		return string([]byte{byte(code)}), rest
	case '0' <= letter && letter <= '7' && s.bareOctal:
		code, rest := digits(text, 8, 3)
		return string([]byte{byte(code)}), rest
	case known:
		code, rest := digits(text[1:], 16, 2<<strings.IndexByte("xuU", letter))
		if rest == text[1:] {
			break
		}
		if letter == 'x' {
			return string([]byte{byte(code)}), rest
		}
		return string(rune(code)), rest
	}
	return `\`, text
}

// digits reads a number of at most the given length.
func digits(text string, base, most int) (value int64, rest string) {
	for length := min(most, len(text)); length > 0; length-- {
		if n, err := strconv.ParseUint(text[:length], base, 32); err == nil {
			return int64(n), text[length:]
		}
	}
	return 0, text
}

// Printf is the shell's printf, and the program of that name.
func Printf(p *Process) int {
	_, args := p.parseOperands("+", 1, many)
	for format, args := args[0], args[1:]; ; {
		p.Step()
		text, rest := p.format(format, args)
		p.Print(text)
		if len(rest) == 0 || len(rest) == len(args) {
			return 0
		}
		args = rest
	}
}

// format applies the format once, and returns the arguments that it did not use.
func (p *Process) format(format string, args []string) (text string, unused []string) {
	var out strings.Builder
	for {
		plain, directive, found := strings.Cut(format, "%")
		plain, _ = Unescape(plain, formatEscapes)
		out.WriteString(plain)
		if !found {
			return out.String(), args
		}
		tail := strings.TrimLeft(directive, "-+ #.0123456789")
		flags := "%" + directive[:len(directive)-len(tail)]
		if tail == "" || len(flags) > maxFormatFlags {
			p.Refuse(format)
		}
		format = tail[1:]
		if tail[0] == '%' {
			out.WriteByte('%')
			continue
		}
		arg := ""
		if len(args) > 0 {
			arg, args = args[0], args[1:]
		}
		if layout, rest, isTime := strings.Cut(tail, ")T"); isTime && tail[0] == '(' && (arg == "" || arg == "-1") {
			out.WriteString(p.formatTime(p.Clock.Time(), layout[1:]))
			format = rest
			continue
		}
		out.WriteString(p.convert(flags, tail[:1], arg))
	}
}

const maxFormatFlags = 7

func (p *Process) convert(flags, verb, arg string) string {
	number := strings.TrimSpace(arg)
	if number == "" {
		number = "0"
	}
	switch verb {
	case "s":
		return fmt.Sprintf(flags+"s", arg)
	case "c":
		return fmt.Sprintf(flags+".1s", arg)
	case "b":
		text, _ := Unescape(arg, BashEcho)
		return fmt.Sprintf(flags+"s", text)
	case "q":
		if !strings.ContainsFunc(arg, func(r rune) bool { return r < ' ' }) {
			return backslashQuote(arg)
		}
	case "d", "i", "u", "x", "X", "o":
		if n, err := strconv.ParseInt(number, 0, 64); err == nil {
			return fmt.Sprintf(flags+strings.NewReplacer("i", "d", "u", "d").Replace(verb), n)
		}
	case "f":
		if n, err := strconv.ParseFloat(number, 64); err == nil {
			return fmt.Sprintf(flags+verb, n)
		}
	}
	p.Refuse(flags + verb + " " + arg)
	return ""
}

func backslashQuote(text string) string {
	if text == "" {
		return "''"
	}
	var out strings.Builder
	for i, char := range text {
		if strings.ContainsRune(" !\"$&'()*,;<>?[\\]^`{|}", char) || i == 0 && (char == '#' || char == '~') {
			out.WriteByte('\\')
		}
		out.WriteRune(char)
	}
	return out.String()
}
