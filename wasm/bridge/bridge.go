//go:build js && wasm

// Package bridge carries the interface of package guest between WebAssembly modules, as packed bytes.
package bridge

import (
	"github.com/hack-pad/safejs"

	"permplay/engine/hookrun/guest"
)

// must ends the program at a fault in the worker's own code, or a stack overflow. The page then replaces the worker.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func toJS(fields []string) safejs.Value {
	packed := guest.Pack(fields)
	array := must(must(safejs.Global().Get("Uint8Array")).New(len(packed)))
	must(safejs.CopyBytesToJS(array, packed))
	return array
}

func fromJS(array safejs.Value) []string {
	packed := make([]byte, must(array.Length()))
	must(safejs.CopyBytesToGo(packed, array))
	return guest.Unpack(packed)
}

// Serve defines a global function, and waits for its calls for ever.
func Serve(name string, answer func(args []safejs.Value) any) {
	function := must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any { return answer(args) }))
	must(0, safejs.Global().Set(name, function.Value()))
	select {}
}

// Export serves a runtime as the global function permplay_NAME. It first does one job, since that takes the longest.
func Export(name string, runtime guest.Runtime, firstJob ...string) {
	runtime(firstJob, func(...string) []string { return []string{"", "0"} })
	Serve("permplay_"+name, func(args []safejs.Value) any {
		call := func(request ...string) []string { return fromJS(must(args[1].Invoke(toJS(request)))) }
		return safejs.Unsafe(toJS(runtime(fromJS(args[0]), call)))
	})
}

// Import returns a runtime that a JavaScript function of a name, a job and a call stands for.
func Import(run safejs.Value, name string) guest.Runtime {
	return func(job []string, call guest.Call) []string {
		answer := must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
			return safejs.Unsafe(toJS(call(fromJS(args[0])...)))
		}))
		defer answer.Release()
		return fromJS(must(run.Invoke(name, toJS(job), answer.Value())))
	}
}
