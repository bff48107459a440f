//go:build js && wasm

package service

import (
	"runtime/debug"

	"github.com/hack-pad/safejs"
)

// Listen makes Handle the global function permplay(operation, json), and never returns.
func (s *Service) Listen() {
	// Each edit leaves a policy behind. Collecting less often keeps the collector out of most keystrokes.
	debug.SetGCPercent(400)
	handle := must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		return s.Handle(must(args[0].String()), must(args[1].String()))
	}))
	if err := safejs.Global().Set("permplay", handle.Value()); err != nil {
		panic(err)
	}
	select {}
}

// must ends the program on a fault of the worker's own glue. The page then starts a new worker.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
