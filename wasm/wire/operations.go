package wire

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"permplay/engine/jsontree"
)

// Operations holds what a service of type S can be asked, by name. Each entry makes a blank request and
// answer, and the function that gets from the one to the other.
type Operations[S any] map[string]func() (request, answer Form, run func(S) error)

// Define adds an operation.
func Define[S, Request, Answer any](all Operations[S], name string, request Of[Request], answer Of[Answer], run func(S, Request) (Answer, error)) {
	if all[name] != nil {
		panic("two operations are named " + name)
	}
	all[name] = func() (Form, Form, func(S) error) {
		var in Request
		var out Answer
		return request(&in), answer(&out), func(s S) (err error) {
			out, err = run(s, in)
			return err
		}
	}
}

// Handle answers a request with {"result": …}, or with {"error": …} as word puts it.
func (all Operations[S]) Handle(s S, name, request string, word func(error) string) string {
	result, err := all.answer(s, name, request)
	if err != nil {
		return jsontree.NewObject().SetString("error", word(err)).Compact()
	}
	return jsontree.NewObject().Set("result", result).Compact()
}

func (all Operations[S]) answer(s S, name, request string) (*jsontree.Value, error) {
	op, known := all[name]
	if !known {
		return nil, errors.New("there is no operation " + name)
	}
	parsed, err := jsontree.Parse(request)
	if err != nil {
		return nil, err
	}
	in, out, run := op()
	if err := in.Read(parsed, name); err != nil {
		return nil, err
	}
	if err := run(s); err != nil {
		return nil, err
	}
	return out.Write(), nil
}

// TypeScript declares the interface Operations, and the types that it names.
func (all Operations[S]) TypeScript() string {
	var text strings.Builder
	named := map[string]string{}
	text.WriteString("export interface Operations {\n")
	for _, name := range slices.Sorted(maps.Keys(all)) {
		request, answer, _ := all[name]()
		text.WriteString("  " + name + ": {\n    request: " + request.TypeScript(named) + ";\n    answer: " + answer.TypeScript(named) + ";\n  };\n")
	}
	text.WriteString("}\n")
	for _, name := range slices.Sorted(maps.Keys(named)) {
		text.WriteString("\nexport type " + name + " = " + named[name] + ";\n")
	}
	return text.String()
}
