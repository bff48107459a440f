//go:build js && wasm

// Package bridge is how each WebAssembly program meets its worker's JavaScript.
package bridge

import "github.com/hack-pad/safejs"

// Must ends the program at a fault in the worker's own code, or a stack overflow. The page then replaces the worker.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Define defines a global function.
func Define(name string, answer func(args []safejs.Value) any) {
	function := Must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any { return answer(args) }))
	Must(0, safejs.Global().Set(name, function.Value()))
}

// Serve defines a global function, and waits for its calls for ever.
func Serve(name string, answer func(args []safejs.Value) any) {
	Define(name, answer)
	select {}
}

// Listen serves a page's requests as the global function permplay(operation, json).
func Listen(handle func(operation, request string) string) {
	Serve("permplay", func(args []safejs.Value) any { return handle(Must(args[0].String()), Must(args[1].String())) })
}
