//go:build js && wasm

// Command node is the WebAssembly that runs JavaScript for the hook shell.
package main

import (
	"runtime/debug"
	"time"

	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/node"
	"permplay/wasm/bridge"
)

const firstJob = `{"program": "node", "file": "", "argv": [], "env": {}, "source": "fs, util, process.stdin, Buffer, /a/.test('')"}`

// gcPercent trades memory for time: each run makes an interpreter, and drops it.
const (
	gcPercent       = 800
	softMemoryLimit = 256 << 20
)

func main() {
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(softMemoryLimit)
	time.Local = time.UTC // Date has no other setting for its zone
	bridge.Export(guest.Node, node.Run, firstJob)
}
