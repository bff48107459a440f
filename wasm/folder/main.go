//go:build js && wasm

// Command folder is the WebAssembly that reads a folder's set-up. It is asked as wasm/engine is.
package main

import (
	"permplay/wasm/bridge"
	"permplay/wasm/folder/reader"
)

func main() { bridge.Listen(reader.Handle) }
