//go:build js && wasm

// Command history is the WebAssembly that turns transcripts into rules. It defines two global functions:
// permplayRead(bytes) takes the next piece of a transcript, and permplay(operation, json) answers a request.
package main

import (
	"slices"

	"github.com/hack-pad/safejs"

	"permplay/wasm/bridge"
	"permplay/wasm/history/reviewer"
)

func main() {
	var r reviewer.Reviewer
	var piece []byte
	bridge.Define("permplayRead", func(args []safejs.Value) any {
		length := bridge.Must(args[0].Length())
		piece = slices.Grow(piece[:0], length)[:length]
		bridge.Must(safejs.CopyBytesToGo(piece, args[0]))
		return bridge.Must(r.Write(piece))
	})
	bridge.Listen(r.Handle)
}
