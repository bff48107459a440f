package wording

import (
	"errors"
	"strconv"

	"permplay/engine/jsontree"
	"permplay/engine/settings"
)

// Syntax says where a text is not JSON, and by what slip. It returns nothing for any other error.
func (c Catalogue) Syntax(text string, err error) []Message {
	failure, is := errors.AsType[*jsontree.Error](err)
	if !is {
		return nil
	}
	code, at := settings.Diagnose(text, failure)
	line, column := at.Position(text)
	return []Message{c.Say("problem.place", strconv.Itoa(line), strconv.Itoa(column)), c.Say(code, Clip(at.In(text), QuoteLength))}
}
