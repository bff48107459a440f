//go:build js && wasm

// Command engine is the WebAssembly that gives verdicts and explains them.
package main

import "permplay/wasm/service"

func main() { service.New().Listen() }
