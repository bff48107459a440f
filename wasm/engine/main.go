//go:build js && wasm

// Command engine is the WebAssembly for verdicts, advice, sharing and authoring.
package main

import "permplay/wasm/service"

func main() { service.New().Listen() }
