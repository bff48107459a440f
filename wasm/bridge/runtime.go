//go:build js && wasm

package bridge

import (
	"github.com/hack-pad/safejs"

	"permplay/engine/hookrun/guest"
)

// The interface of package guest crosses from one module to another as packed bytes.

func toJS(fields []string) safejs.Value {
	packed := guest.Pack(fields)
	array := Must(Must(safejs.Global().Get("Uint8Array")).New(len(packed)))
	Must(safejs.CopyBytesToJS(array, packed))
	return array
}

func fromJS(array safejs.Value) []string {
	packed := make([]byte, Must(array.Length()))
	Must(safejs.CopyBytesToGo(packed, array))
	return guest.Unpack(packed)
}

// Export serves a runtime as the global function permplay_NAME. It first does one job, since that takes the longest.
func Export(name string, runtime guest.Runtime, firstJob ...string) {
	runtime(firstJob, func(...string) []string { return []string{"", "0"} })
	Serve("permplay_"+name, func(args []safejs.Value) any {
		call := func(request ...string) []string { return fromJS(Must(args[1].Invoke(toJS(request)))) }
		return safejs.Unsafe(toJS(runtime(fromJS(args[0]), call)))
	})
}

// Import returns a runtime that a JavaScript function of a name, a job and a call stands for.
func Import(run safejs.Value, name string) guest.Runtime {
	return func(job []string, call guest.Call) []string {
		answer := Must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
			return safejs.Unsafe(toJS(call(fromJS(args[0])...)))
		}))
		defer answer.Release()
		return fromJS(Must(run.Invoke(name, toJS(job), answer.Value())))
	}
}
