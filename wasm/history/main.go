//go:build js && wasm

// Command history is the WebAssembly that turns transcripts into rules. It defines two global functions:
// permplayRead(bytes) takes the next piece of a transcript, and permplay(operation, json) answers a request.
package main

import (
	"slices"

	"github.com/hack-pad/safejs"

	"permplay/wasm/history/reviewer"
)

func main() {
	var r reviewer.Reviewer
	var piece []byte
	export("permplayRead", func(args []safejs.Value) any {
		length := must(args[0].Length())
		piece = slices.Grow(piece[:0], length)[:length]
		must(safejs.CopyBytesToGo(piece, args[0]))
		return must(r.Write(piece))
	})
	export("permplay", func(args []safejs.Value) any { return r.Handle(must(args[0].String()), must(args[1].String())) })
	select {}
}

func export(name string, answer func(args []safejs.Value) any) {
	function := must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any { return answer(args) }))
	must(0, safejs.Global().Set(name, function.Value()))
}

// must ends the program on a fault of the worker's own glue, which the page then reports.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
