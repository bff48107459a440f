// Package node runs a JavaScript hook as Node.js or Bun would, in the sobek interpreter.
//
// The interpreter has no access to anything. The modules of Node.js are in lib/, written on the few functions
// of host.go, and whatever they lack is a gap. Each run has an interpreter of its own.
package node

import (
	"embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/grafana/sobek"
	"github.com/grafana/sobek/parser"

	"permplay/engine/hookrun/guest"
)

//go:embed lib/*.js
var library embed.FS

// maxCallDepth is about what Node.js allows.
const maxCallDepth = 10_000

// process is one run of a script.
type process struct {
	vm   *sobek.Runtime
	call guest.Call
	// main is what lib/main.js exports.
	main    *sobek.Object
	records map[string]sobek.ModuleRecord
	files   map[sobek.ModuleRecord]string
	// unhandled lists the rejected promises that nothing waits for.
	unhandled []*sobek.Promise
}

// opaque hides the fields and methods of any Go value that reaches a script.
type opaque struct{}

func (opaque) FieldName(reflect.Type, reflect.StructField) string { return "" }
func (opaque) MethodName(reflect.Type, reflect.Method) string     { return "" }

// ended is the value that ends a run. No script can catch a panic that is not a JavaScript value.
type ended struct{ answer []string }

// Run is the runtime guest.Node.
func Run(job []string, call guest.Call) (answer []string) {
	p := &process{vm: sobek.New(), call: call, records: map[string]sobek.ModuleRecord{}, files: map[sobek.ModuleRecord]string{}}
	defer func() {
		switch cause := recover().(type) {
		case ended:
			answer = cause.answer
		case *sobek.StackOverflowError:
			call("gap", "gap.recursion", "")
		default:
			call("gap", "gap.runnerCrashed", fmt.Sprint(cause))
		}
	}()
	p.vm.SetParserOptions(parser.WithDisableSourceMaps) // or eval would read the real file that a comment names
	p.vm.SetFieldNameMapper(opaque{})
	p.vm.SetMaxCallStackSize(maxCallDepth)
	p.vm.SetRandSource(rand.New(rand.NewPCG(1, 1)).Float64)
	p.vm.SetTimeSource(p.now)
	p.vm.SetPromiseRejectionTracker(p.track)
	p.enableModules()
	p.main = must(must(function(p.builtin("main")))(nil, p.host(job[0]), p.vm.NewObject())).ToObject(p.vm)
	for { // promises settle whenever a call from here returns
		p.invoke("turn")
	}
}

// invoke calls a function of lib/main.js.
func (p *process) invoke(name string, args ...any) sobek.Value {
	values := make([]sobek.Value, len(args))
	for i, arg := range args {
		values[i] = p.vm.ToValue(arg)
	}
	return must(must(function(p.main.Get(name)))(nil, values...))
}

func function(value sobek.Value) (sobek.Callable, error) {
	if callable, isFunction := sobek.AssertFunction(value); isFunction {
		return callable, nil
	}
	return nil, errors.New("not a function")
}

// must passes an exception on to the script that led here.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// request asks the shell, and ends the run if that says so.
func (p *process) request(fields ...string) []string {
	reply := p.call(fields...)
	if len(reply) == 0 {
		panic(ended{})
	}
	return reply
}

// lacks raises the gap for something that cannot run here.
func (p *process) lacks(what string) { p.request("gap", "gap.runtimeFeature", what) }

func (p *process) now() time.Time {
	return time.UnixMilli(must(strconv.ParseInt(p.request("now")[1], 10, 64)))
}

func (p *process) track(promise *sobek.Promise, operation sobek.PromiseRejectionOperation) {
	if operation == sobek.PromiseRejectionReject {
		p.unhandled = append(p.unhandled, promise)
	} else {
		p.unhandled = slices.DeleteFunc(p.unhandled, func(other *sobek.Promise) bool { return other == promise })
	}
}

// takeUnhandled returns the reasons of the rejections that nothing has handled, and forgets them.
func (p *process) takeUnhandled() (reasons []any) {
	for _, promise := range p.unhandled {
		reasons = append(reasons, promise.Result())
	}
	p.unhandled = nil
	return reasons
}
