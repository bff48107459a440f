//go:build js && wasm

// Command folder is the WebAssembly that reads a folder's set-up. It is asked as wasm/engine is.
package main

import (
	"github.com/hack-pad/safejs"

	"permplay/wasm/bridge"
	"permplay/wasm/folder/reader"
)

func main() {
	bridge.Serve("permplay", func(args []safejs.Value) any {
		operation, _ := args[0].String()
		request, _ := args[1].String()
		return reader.Handle(operation, request)
	})
}
