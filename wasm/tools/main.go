//go:build js && wasm

// Command tools is the engine with what no verdict waits for: advice, sharing and authoring.
package main

import "permplay/wasm/service"

func main() { service.NewWithTools().Listen() }
