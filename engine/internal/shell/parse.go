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
	line.read(nil)
	return line
}

// read fills a line in from its text. The words are cut from room while that lasts.
func (l *Line) read(room []Word) {
	text := l.Text
	whole := span.Span{End: len(text)}
	if len(text) > MaxLength && utf16Length(text) > MaxLength {
		l.block(Opaque, "shell.tooLong", whole, "")
		l.splitRoughly()
		return
	}
	l.screen()
	w, _ := walkers.Get().(*walker)
	defer walkers.Put(w)
	*w = walker{Line: l, source: text, parser: w.parser, room: room}
	file, err := w.parseTolerantly()
	if err != nil {
		l.Obstacles = l.Obstacles[:0]
		l.block(Opaque, "shell.syntaxError", errorSpan(err, text), "")
		l.splitRoughly()
		l.Garbled = opensSubstitution(err, text)
		return
	}
	w.list(file.Stmts)
	w.markUnseen()
	if l.Level == Opaque {
		l.SetsUnsafe = w.setsUnplainly
	}
	if w.tooDeep {
		l.Commands, l.Obstacles = nil, nil
		l.block(Opaque, "shell.tooDeep", whole, "")
		l.splitRoughly()
		return
	}
	for i := range l.Commands {
		l.inspect(&l.Commands[i])
	}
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
	file, typedErr := w.parse()
	err := typedErr
	if closer := missingCloser(err); closer != "" {
		w.source += closer
		file, err = w.parse()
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

var walkers = sync.Pool{New: func() any { return &walker{parser: syntax.NewParser()} }}

func (w *walker) parse() (*syntax.File, error) {
	w.reader = shallowReader{text: w.source}
	return w.parser.Parse(&w.reader, "")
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
