//go:build js && wasm

// Command hooks is the WebAssembly that runs hook scripts. It defines one global function,
// permplayRunHook(scenario, run, runtime), which takes JSON and returns the outcome as JSON.
// The last argument does the jobs of other languages' runtimes.
package main

import (
	"github.com/hack-pad/safejs"

	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/script"
	"permplay/wasm/bridge"
)

func main() {
	server := script.Server{Runtimes: guest.Runtimes{}}
	bridge.Serve("permplayRunHook", func(args []safejs.Value) any {
		for _, name := range []string{guest.Node, guest.Python, guest.TypeScript} {
			server.Runtimes[name] = bridge.Import(args[2], name)
		}
		// An argument that is no string reads as "", which Answer reports.
		scenario, _ := args[0].String()
		run, _ := args[1].String()
		return server.Answer(scenario, run)
	})
}
