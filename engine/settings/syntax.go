package settings

import (
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

func (f *File) reportSyntax(failure *jsontree.Error) {
	cost := f.unreadableCost()
	if errors.Is(failure, jsontree.ErrTooDeep) {
		cost = CostUnknown
	}
	code, at := Diagnose(f.Text, failure)
	f.report(cost, code, at, at.In(f.Text))
}

func (f *File) unreadableCost() Cost {
	if f.Level == scenario.Managed {
		return CostStart
	}
	return CostFile
}

// Diagnose names the slip behind a JSON error, in the words of someone who made it.
func Diagnose(text string, failure *jsontree.Error) (code string, at span.Span) {
	rest := text[failure.Offset:]
	next, width := utf8.DecodeRuneInString(rest)
	here := span.Span{Start: failure.Offset, End: failure.Offset + width}
	before := strings.TrimRight(text[:failure.Offset], jsonSpace)
	_, lastWidth := utf8.DecodeLastRuneInString(before)
	previous := span.Span{Start: len(before) - lastWidth, End: len(before)}
	switch {
	case errors.Is(failure, jsontree.ErrTooDeep):
		return "problem.tooDeep", here
	case strings.Contains(text, "\x00"):
		return "problem.utf16", here
	case next == ':' && isOneString(before):
		return "problem.fragment", span.Span{Start: strings.IndexByte(before, '"'), End: len(before)}
	case errors.Is(failure, io.ErrUnexpectedEOF):
		return "problem.unfinished", previous
	case strings.HasPrefix(rest, "```"):
		return "problem.codeFence", span.Span{Start: here.Start, End: here.Start + 3}
	case commentLength(rest) > 0:
		return "problem.comment", span.Span{Start: here.Start, End: here.Start + commentLength(rest)}
	case next == ',' && closes(rest[1:]):
		return "problem.trailingComma", here
	case strings.HasSuffix(before, ",") && closes(rest):
		return "problem.trailingComma", previous
	case strings.ContainsRune(typographicQuotes, next):
		return "problem.typographicQuote", here
	case strings.ContainsRune(singleQuotes, next):
		return "problem.singleQuote", here
	case next == '\\':
		return "problem.badEscape", here
	case isOddSpace(next):
		return "problem.oddSpace", here
	case next == '\n' || next == '\r':
		return "problem.openString", previous
	case leadingWord(rest) != "" && startsWithColon(rest[len(leadingWord(rest)):]):
		return "problem.bareKey", span.Span{Start: here.Start, End: here.Start + len(leadingWord(rest))}
	case strings.ContainsRune(`"[{`, next) && before != "" && ascii.OneOf(before[len(before)-1], valueEnds):
		return "problem.missingComma", previous
	}
	return "problem.unexpected", here
}

const (
	jsonSpace         = " \t\r\n"
	valueEnds         = `"]}el` + ascii.Digits // e and l end true, false and null
	typographicQuotes = "\u201c\u201d\u201e"
	singleQuotes      = "'\u2018\u2019"
	quotes            = `"` + typographicQuotes + singleQuotes
	// wordBytes make up a number, a literal, or a key without quotes.
	wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$+-." + ascii.Digits
)

func isOneString(text string) bool {
	root, _ := jsontree.Parse(text)
	return root.Kind() == jsontree.String
}

// isOddSpace reports whether c is blank or invisible, and yet no space to JSON.
func isOddSpace(c rune) bool {
	return c > unicode.MaxASCII && (unicode.IsSpace(c) || strings.ContainsRune("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", c))
}

func leadingWord(text string) string { return text[:len(text)-len(strings.TrimLeft(text, wordBytes))] }

func startsWithColon(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return strings.HasPrefix(text, ":") || strings.HasPrefix(text, "\uff1a")
}

// closes reports whether the next token of text ends an array or an object.
func closes(text string) bool {
	text = skipBlanks(text)
	return strings.HasPrefix(text, "]") || strings.HasPrefix(text, "}")
}

// skipBlanks returns text without the spaces and comments that it starts with.
func skipBlanks(text string) string {
	for {
		text = strings.TrimLeft(text, jsonSpace)
		length := commentLength(text)
		if length == 0 {
			return text
		}
		text = text[length:]
	}
}

// commentLength measures the comment that text starts with, if any.
func commentLength(text string) int {
	var end int
	switch {
	case strings.HasPrefix(text, "//"), strings.HasPrefix(text, "#"):
		end = strings.IndexAny(text, "\r\n")
	case strings.HasPrefix(text, "/*"):
		if end = strings.Index(text[2:], "*/"); end >= 0 {
			end += len("/**/")
		}
	default:
		return 0
	}
	if end < 0 {
		return len(text)
	}
	return end
}
