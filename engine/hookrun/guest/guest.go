// Package guest is the whole interface between the hook shell and the runtime of another language.
//
// A runtime may be a WebAssembly module of its own, so all that crosses is lists of byte strings. It has no
// files, clock or programs but those that it asks for with Call; package language lists the requests.
package guest

import "encoding/binary"

// The runtimes.
const (
	Node   = "node"
	Python = "python"
	// TypeScript only compiles: from a file's name, its source and the program that runs it, to the code, its
	// source map and a syntax error's message and line.
	TypeScript = "typescript"
)

// Call makes a request. The reply starts with an error name such as ENOENT, or with "". An empty reply
// means that the run is over: the runtime must stop at once, in a way that the script cannot catch.
type Call func(request ...string) (reply []string)

// Runtime does a job, which for a script is one field of JSON, and answers with the exit status. It returns
// nothing if it is not loaded, or was told to stop.
type Runtime func(job []string, call Call) []string

// Runtimes holds runtimes by name.
type Runtimes map[string]Runtime

const lengthSize = 4

// Pack joins fields, each after its length.
func Pack(fields []string) []byte {
	var packed []byte
	for _, field := range fields {
		packed = append(binary.LittleEndian.AppendUint32(packed, uint32(len(field))), field...)
	}
	return packed
}

// Unpack is the inverse of Pack. It drops a field that is cut short.
func Unpack(packed []byte) (fields []string) {
	for len(packed) >= lengthSize {
		length, rest := binary.LittleEndian.Uint32(packed), packed[lengthSize:]
		if uint64(length) > uint64(len(rest)) {
			break
		}
		fields, packed = append(fields, string(rest[:length])), rest[length:]
	}
	return fields
}
