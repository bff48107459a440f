//go:build js && wasm

// Command node is the WebAssembly that runs JavaScript for the hook shell.
package main

import (
	"time"

	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/node"
	"permplay/wasm/bridge"
)

const firstJob = `{"program": "node", "file": "", "argv": [], "env": {}, "source": "fs, util, process.stdin, Buffer, /a/.test('')"}`

func main() {
	time.Local = time.UTC //nolint:reassign // Date has no other setting for its zone
	bridge.Export(guest.Node, node.Run, firstJob)
}
