//go:build js && wasm

// Command hooks is the WebAssembly that runs hook scripts. It defines one global function,
// permplayRunHook(scenario, run), which takes JSON and returns the outcome as JSON.
package main

import (
	"github.com/hack-pad/safejs"

	"permplay/engine/hookrun/script"
)

func main() {
	handler, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		// An argument that is no string reads as "", which RunJSON reports.
		scenario, _ := args[0].String()
		run, _ := args[1].String()
		return script.RunJSON(scenario, run)
	})
	if err == nil {
		err = safejs.Global().Set("permplayRunHook", handler.Value())
	}
	if err != nil {
		panic(err)
	}
	select {}
}
