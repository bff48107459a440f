//go:build js && wasm

// Command engine is the WebAssembly for verdicts, advice, sharing and authoring.
package main

import (
	"runtime/debug"

	"permplay/wasm/bridge"
	"permplay/wasm/service"
)

func main() {
	// Each edit leaves a policy behind. Collecting less often keeps the collector out of most keystrokes.
	debug.SetGCPercent(400)
	bridge.Listen(service.New().Handle)
}
