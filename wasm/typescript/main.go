//go:build js && wasm

// Command typescript is the WebAssembly that compiles TypeScript hooks.
package main

import (
	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/typescript"
	"permplay/wasm/bridge"
)

func main() {
	bridge.Export(guest.TypeScript, typescript.Compile, "first.ts", "export const f = (a: string): number => a.length", "bun")
}
