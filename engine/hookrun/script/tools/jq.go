package tools

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

const jqOptions = "r|raw-output j|join-output c|compact-output n|null-input e|exit-status s|slurp R|raw-input " +
	"S|sort-keys M|monochrome-output tab indent= arg== argjson== rawfile== slurpfile== f|from-file args"

// jqFailed is jq's status for bad input and for an error in the program.
const jqFailed = 5

func jq(p *Process) int {
	if slices.Equal(p.Args[1:], []string{"--version"}) {
		p.Println("jq-1.7")
		return 0
	}
	options, operands := p.Parse(jqOptions)
	source := "."
	if len(operands) > 0 {
		source, operands = operands[0], operands[1:]
	}
	ok := true
	if options.Has("f") {
		source, ok = p.read(source)
	}
	run := &jqRun{Process: p, options: options, printer: newJSONPrinter(p, options), names: operands}
	if !ok || !run.bindArguments() {
		return 2
	}
	code := run.compile(source)
	if options.Has("n") {
		run.printer.learnOrder(source)
		return run.finish(run.apply(code, nil))
	}
	run.load()
	run.printer.learnOrder(source)
	status := 0
	for input, more := run.Next(); more; input, more = run.Next() {
		if err, bad := input.(error); bad {
			return p.Fail(jqFailed, "parse error: %v", err)
		}
		status = run.apply(code, input)
		if run.halted {
			break
		}
	}
	return run.finish(status)
}

type jqRun struct {
	*Process
	options Options
	printer *jsonPrinter
	// names are the input files, and inputs their values once loaded. The last may be an error.
	names  []string
	inputs []any
	// variables are the program's, by name.
	variables                   map[string]any
	loaded, unreadable, applied bool
	halted, printed, truthy     bool
}

func (r *jqRun) bindArguments() bool {
	r.variables = map[string]any{}
	named, positional := map[string]any{}, []any{}
	for _, option := range []string{"arg", "argjson", "rawfile", "slurpfile"} {
		for pair := range slices.Chunk(r.options[option], 2) {
			value, ok := r.argument(option, pair[1])
			if !ok {
				return false
			}
			named[pair[0]], r.variables["$"+pair[0]] = value, value
		}
	}
	if r.options.Has("args") {
		for _, name := range r.names {
			positional = append(positional, name)
		}
		r.names = nil
	}
	r.variables["$ARGS"] = map[string]any{"named": named, "positional": positional}
	return true
}

func (r *jqRun) argument(option, text string) (value any, ok bool) {
	ok = true
	if strings.HasSuffix(option, "file") {
		text, ok = r.read(text)
	}
	if !ok || option == "arg" || option == "rawfile" {
		return text, ok
	}
	values, err := r.decode(text)
	switch {
	case err == nil && option == "slurpfile":
		return values, true
	case err == nil && len(values) == 1:
		return values[0], true
	}
	r.Fail(2, "invalid JSON text passed to --%s", option)
	return nil, false
}

// decode returns the JSON values in text, up to the first error.
func (r *jqRun) decode(text string) ([]any, error) {
	r.printer.learnOrder(text)
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	values := []any{}
	for {
		var value any
		switch err := decoder.Decode(&value); {
		case errors.Is(err, io.EOF):
			return values, nil
		case err != nil:
			return values, err
		}
		values = append(values, value)
	}
}

// load reads the input. With -n that waits until the program asks for some.
func (r *jqRun) load() {
	if r.loaded {
		return
	}
	text, status := r.readAll(r.names)
	r.loaded, r.unreadable = true, status != 0
	switch slurp := r.options.Has("s"); {
	case r.options.Has("R") && slurp:
		r.inputs = []any{text}
	case r.options.Has("R"):
		for _, line := range lines(text) {
			r.inputs = append(r.inputs, line)
		}
	default:
		values, err := r.decode(text)
		switch {
		case slurp && err != nil:
			r.inputs = []any{err}
		case slurp:
			r.inputs = []any{values}
		case err != nil:
			r.inputs = slices.Concat(values, []any{err})
		default:
			r.inputs = values
		}
	}
}

// Next makes the run a gojq.Iter over its input.
func (r *jqRun) Next() (any, bool) {
	r.load()
	if len(r.inputs) == 0 {
		return nil, false
	}
	input := r.inputs[0]
	r.inputs = r.inputs[1:]
	return input, true
}

// apply runs the program on one input.
func (r *jqRun) apply(program jqProgram, input any) int {
	r.applied = true
	results := program.code.RunWithContext(&steppingContext{Context: context.Background(), step: r.Step}, input, program.values...)
	for result, more := results.Next(); more; result, more = results.Next() {
		if err, failed := result.(error); failed {
			return r.report(err)
		}
		r.printer.print(result)
		r.printed, r.truthy = true, result != nil && result != false
	}
	return 0
}

func (r *jqRun) report(err error) int {
	halt, halted := errors.AsType[*gojq.HaltError](err)
	r.halted = halted
	if !halted {
		return r.Fail(jqFailed, "error: %v", err)
	}
	if text, isText := halt.Value().(string); isText {
		r.Streams.write(2, text)
	} else if halt.Value() != nil {
		r.Streams.write(2, r.printer.compact(halt.Value())+"\n")
	}
	return halt.ExitCode()
}

func (r *jqRun) finish(status int) int {
	switch {
	case r.unreadable:
		return 2
	case status != 0 || r.halted || !r.options.Has("e"):
		return status
	case !r.applied:
		r.Refuse("-e < /dev/null") // succeeds in jq 1.6 and fails in 1.7
	case !r.printed:
		return 4
	}
	return Status(r.truthy)
}

// steppingContext charges gojq's work to the run: gojq asks for Done before each instruction.
type steppingContext struct {
	context.Context
	step  func()
	calls int
}

const instructionsPerStep = 16

var neverDone = make(chan struct{})

func (c *steppingContext) Done() <-chan struct{} {
	c.calls++
	if c.calls%instructionsPerStep == 0 {
		c.step()
	}
	return neverDone
}
