package shell

import (
	"errors"
	"strings"
	"sync"
	"unicode/utf16"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/span"
)

// MaxLength is the longest line, in UTF-16 units, that Claude Code analyses.
const MaxLength = 10_000

// Parse analyses a line. home is the value of $HOME.
func Parse(text, home string) *Line {
	line := &Line{Text: text, Home: home}
	whole := span.Span{End: len(text)}
	if len(text) > MaxLength && utf16Length(text) > MaxLength {
		line.block(Opaque, "shell.tooLong", whole, "")
		line.splitRoughly()
		return line
	}
	line.screen()
	w := walker{Line: line, source: text}
	file, err := w.parseTolerantly()
	if err != nil {
		line.Obstacles = line.Obstacles[:0]
		line.block(Opaque, "shell.syntaxError", errorSpan(err, text), "")
		line.splitRoughly()
		line.Garbled = opensSubstitution(err, text)
		return line
	}
	w.list(file.Stmts)
	w.markUnseen()
	if w.tooDeep {
		line.Commands, line.Obstacles = nil, nil
		line.block(Opaque, "shell.tooDeep", whole, "")
		line.splitRoughly()
		return line
	}
	for i := range line.Commands {
		line.inspect(&line.Commands[i])
	}
	return line
}

func utf16Length(text string) int {
	length := 0
	for _, c := range text {
		length += utf16.RuneLen(c)
	}
	return length
}

// parseTolerantly closes what Claude Code's parser lets stay open at the end of a line: a single
// quote, a here-document, and then an if, for or while. The error is that of the line as typed.
func (w *walker) parseTolerantly() (*syntax.File, error) {
	file, typedErr := parse(w.source)
	err := typedErr
	if closer := missingCloser(err); closer != "" {
		w.source += closer
		file, err = parse(w.source)
	}
	if failure, failed := errors.AsType[syntax.ParseError](err); failed && opensBlock(failure.Text) {
		w.unfinished = true
		if strings.HasPrefix(w.source, "if ") && !strings.Contains(w.source, "then;") {
			w.source = strings.TrimSuffix(w.source, " fi") // an `if` that closes without its `then`
		}
		file, err = syntax.NewParser(syntax.RecoverErrors(maxDepth)).Parse(ShallowReader(w.source), "")
	}
	if err != nil {
		return nil, typedErr
	}
	return file, nil
}

func missingCloser(err error) string {
	failure, _ := errors.AsType[syntax.ParseError](err)
	if marker, open := strings.CutPrefix(failure.Text, "unclosed here-document "); open {
		return "\n" + strings.Trim(marker, "`'\"")
	}
	if strings.HasSuffix(failure.Text, "closing quote `'`") {
		return "'"
	}
	return ""
}

func opensBlock(message string) bool {
	return containsAny(message, "`if", "`elif", "`while", "`until", "`for` statement")
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func parse(text string) (*syntax.File, error) {
	parser, _ := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	return parser.Parse(ShallowReader(text), "")
}

func errorSpan(err error, text string) span.Span {
	failure, located := errors.AsType[syntax.ParseError](err)
	if start := int(failure.Pos.Offset()); located && start < len(text) {
		return span.Span{Start: start, End: len(text)}
	}
	return span.Span{End: len(text)}
}

// opensSubstitution reports whether the error leaves a `$(` unclosed.
func opensSubstitution(err error, text string) bool {
	before := text[:min(errorSpan(err, text).Start+len("$("), len(text))]
	return strings.Count(before, "$(") > strings.Count(before, ")")
}
