package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

// This file knows the table of functions in a Go program's memory. See pcHeader, moduledata and _func in
// Go's runtime, and PCDATA and FUNCDATA in internal/abi.

// tableStart opens the table: the format's number, two bytes of padding, and the sizes of an instruction and a pointer.
var tableStart = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

var errUnknownTable = errors.New("the table of functions is in a format that this build does not know")

// The 64-bit words of the table's header.
const functionCount, namesAt, filesAt, pcTablesAt, functionsAt = 1, 4, 5, 7, 8

// The 32-bit words of a function's record. Its tables are followed by its data.
const (
	nameField, stackSizesField, filesField, linesField      = 1, 4, 5, 6
	tableCountField, unitField, firstLineField, tablesField = 7, 8, 9, 11
	dataCountByte, noData                                   = 43, 1<<32 - 1
)

// These tell a traceback of inlined calls and of arguments.
var (
	tracebackTables = []int{2, 3}
	tracebackData   = []int{3, 5, 6}
)

type record []byte

func (r record) word(at int) int { return int(binary.LittleEndian.Uint32(r[4*at:])) }

func (r record) set(at int, value uint32) { binary.LittleEndian.PutUint32(r[4*at:], value) }

// dropTracebacks zeroes what only a traceback reads, which is an eighth of the download: the files, lines,
// arguments and names of functions. The runtime's own names stay, since it looks at those. Nothing moves.
func dropTracebacks(memory []byte) error {
	start := bytes.Index(memory, tableStart)
	if start < 0 {
		return errUnknownTable
	}
	table := memory[start:]
	header := func(word int) int { return int(binary.LittleEndian.Uint64(table[8*word:])) }
	names, pcTables := table[header(namesAt):header(filesAt)], table[header(pcTablesAt):header(functionsAt)]
	keptNames, keptTables, keptData := make([]byte, len(names)), make([]byte, len(pcTables)), map[int]bool{}
	functions, end := table[header(functionsAt):], 0
	for i := range header(functionCount) {
		at := record(functions).word(2*i + 1)
		r := record(functions[at:])
		if name, _, _ := bytes.Cut(names[r.word(nameField):], []byte{0}); bytes.HasPrefix(name, []byte("runtime.")) {
			copy(keptNames[r.word(nameField):], name)
		} else {
			r.set(nameField, 0)
		}
		r.dropTables(keptTables, pcTables)
		end = start + header(functionsAt) + at + 4*r.dropData(keptData)
	}
	copy(names, keptNames)
	copy(pcTables, keptTables)
	clear(table[header(filesAt):header(pcTablesAt)])
	// The program's description of itself opens with two addresses. One alone can stand in other data by chance.
	opening := binary.LittleEndian.AppendUint64(nil, uint64(start))
	description := bytes.Index(memory, binary.LittleEndian.AppendUint64(opening, uint64(start+header(namesAt))))
	if description < 0 {
		return errUnknownTable
	}
	return clearData(memory, description, end, keptData)
}

// dropTables copies the tables that the function still needs.
func (r record) dropTables(kept, all []byte) {
	for _, at := range []int{filesField, linesField, unitField, firstLineField} {
		r.set(at, 0)
	}
	keepTable(kept, all, r.word(stackSizesField))
	for n := range r.word(tableCountField) {
		if slices.Contains(tracebackTables, n) {
			r.set(tablesField+n, 0)
		}
		keepTable(kept, all, r.word(tablesField+n))
	}
}

// keepTable copies the table at an offset, where 0 stands for none. It is pairs of numbers, and ends where
// a later pair would start with zero.
func keepTable(to, from []byte, offset int) {
	end := offset
	for offset != 0 && (end == offset || from[end] != 0) {
		for range 2 {
			_, length := binary.Uvarint(from[end:])
			end += length
		}
	}
	copy(to[offset:], from[offset:end])
}

// dropData notes, by offset, whether each piece of the function's data is still needed. It returns the
// record's length in words.
func (r record) dropData(kept map[int]bool) int {
	first, count := tablesField+r.word(tableCountField), int(r[dataCountByte])
	for n := range count {
		offset, needed := r.word(first+n), !slices.Contains(tracebackData, n)
		if offset != noData {
			kept[offset] = kept[offset] || needed
		}
		if !needed {
			r.set(first+n, noData)
		}
	}
	return first + count
}

// clearData zeroes the pieces that nothing needs. The program's description of itself gives their
// address, which must be right after the last record.
func clearData(memory []byte, description, recordsEnd int, kept map[int]bool) error {
	const dataAddressWord, padding = 40, 32
	base := int(binary.LittleEndian.Uint64(memory[description+8*dataAddressWord:]))
	if base < recordsEnd || base >= recordsEnd+padding {
		return errUnknownTable
	}
	offsets := slices.Sorted(maps.Keys(kept))
	for i := 1; i < len(offsets); i++ {
		if !kept[offsets[i-1]] {
			clear(memory[base+offsets[i-1] : base+offsets[i]])
		}
	}
	return nil
}
