package main

import (
	"fmt"

	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/span"
	"permplay/engine/wording"
)

// finding is something wrong at a place in a file.
type finding struct {
	file          string
	line, column  int
	code, message string
	severity      advise.Severity
}

func newFinding(file, text string, at span.Span, code, message string) finding {
	line, column := at.Position(text)
	return finding{file, line, column, code, message, advise.Error}
}

func (f finding) String() string {
	return wording.OneLine(fmt.Sprintf("%s:%d:%d: %s", f.file, f.line, f.column, f.message))
}

func findingsJSON(findings []finding) *jsontree.Value {
	list := jsontree.NewArray()
	for _, f := range findings {
		list.Add(jsontree.NewObject().SetString("file", f.file).Set("line", jsontree.NewInt(f.line)).
			Set("column", jsontree.NewInt(f.column)).SetString("severity", f.severity.String()).
			SetString("code", f.code).SetString("message", f.message))
	}
	return list
}
