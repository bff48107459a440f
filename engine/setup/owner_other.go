//go:build !unix && !wasm

package setup

// isForeign is false where ownership does not move the local settings file.
func isForeign(string) bool { return false }
