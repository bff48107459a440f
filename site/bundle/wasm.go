package bundle

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// inlined lists the packages where inlining gains the most speed for its size.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/abi", "internal/bytealg", "internal/byteorder", "internal/stringslite",
	"math/bits", "strings", "unicode/utf8", "github.com/go-json-experiment/...",
	"permplay/engine/internal/ascii", "permplay/engine/jsontree", "permplay/engine/rule", "permplay/engine/span",
}

// compiling returns a program's compiler flags and environment, which give up speed for size.
// docs/performance.md says what each saves and costs.
func compiling(program string) (flags, env []string) {
	switch program {
	case "node", "typescript", "history": // interpreters, compilers and a gigabyte of transcripts need the speed
		return nil, nil
	case "hooks":
		return []string{"-gcflags=permplay/engine/hookrun/script/...=-l", "-gcflags=mvdan.cc/...=-l", "-gcflags=github.com/itchyny/...=-l"}, nil
	}
	const noAppendBuffers = "-d=variablemakethreshold=0"
	flags = []string{"-gcflags=all=-l " + noAppendBuffers}
	for _, pattern := range inlined {
		flags = append(flags, "-gcflags="+pattern+"="+noAppendBuffers)
	}
	return flags, []string{"GOEXPERIMENT=nogreenteagc"} // the smaller of Go's two garbage collectors
}

// AddWasm compiles each program wasm/NAME of the checkout to NAME.wasm.
func (b *Bundle) AddWasm(checkout string) error {
	mains, err := filepath.Glob(filepath.Join(checkout, "wasm", "*", "main*.go"))
	if err != nil {
		return err
	}
	for _, main := range mains {
		name := filepath.Base(filepath.Dir(main))
		// The output stays between builds, because go skips the link when it is up to date.
		output := filepath.Join(".build", name+".wasm")
		args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output}
		flags, env := compiling(name)
		compile := exec.Command("go", slices.Concat(args, flags, []string{"./wasm/" + name})...)
		compile.Dir, compile.Env = checkout, slices.Concat(os.Environ(), env, []string{"GOOS=js", "GOARCH=wasm"})
		if log, err := compile.CombinedOutput(); err != nil {
			return fmt.Errorf("compiling wasm/%s: %w\n%s", name, err, log)
		}
		data, err := os.ReadFile(filepath.Join(checkout, output))
		if err != nil {
			return err
		}
		if data, err = joinData(data, dropTracebacks); err != nil {
			return fmt.Errorf("%s: %w", output, err)
		}
		b.Add(name+".wasm", data)
	}
	return nil
}

// joinData rewrites a module's data as one segment. Go's linker leaves out every short run of zeros, and
// the addresses of the tens of thousands of pieces compress far worse than the zeros do. On the way,
// edit may change the data in place.
func joinData(module []byte, edit func(memory []byte) error) ([]byte, error) {
	const headerLength, dataSection = 8, 11
	r := wasmReader{module[headerLength:]}
	for len(r.rest) > 0 {
		before := module[:len(module)-len(r.rest)+1]
		if id, content := r.number(), r.sized(); id == dataSection {
			joined, err := joinSegments(wasmReader{content}, edit)
			return slices.Concat(before, sized(joined), r.rest), err
		}
	}
	return nil, errors.New("the module has no data")
}

func joinSegments(r wasmReader, edit func(memory []byte) error) ([]byte, error) {
	const active, constant, end = 0, 0x41, 0x0b
	var memory []byte
	for i := range r.number() {
		kind, operation, address, last := r.number(), r.number(), r.number(), r.number()
		if kind != active || operation != constant || last != end {
			return nil, fmt.Errorf("data segment %d has no fixed address", i)
		}
		data := r.sized()
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	err := edit(memory)
	return append([]byte{1, active, constant, 0, end}, sized(memory)...), err
}

type wasmReader struct{ rest []byte }

func (r *wasmReader) number() int {
	n, length := binary.Uvarint(r.rest)
	r.rest = r.rest[length:]
	return int(n)
}

func (r *wasmReader) sized() []byte {
	length := r.number()
	content := r.rest[:length]
	r.rest = r.rest[length:]
	return content
}

func sized(content []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
}
