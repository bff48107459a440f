package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// tableStart opens the table of functions in a Go program's memory: the format's number, two bytes of
// padding, and the sizes of an instruction and a pointer. See pcHeader and _func in Go's runtime.
var tableStart = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// The 64-bit words of the table's header, and the 32-bit words of a function's record.
const (
	functionCount, namesAt, filesAt, pcTablesAt, functionsAt = 1, 4, 5, 7, 8

	nameField, stackSizesField, filesField, linesField, tableCountField, unitField, firstLineField, tablesField = 1, 4, 5, 6, 7, 8, 9, 11
)

// What a traceback needs to print a function's arguments. See PCDATA and FUNCDATA in internal/abi.
const liveArgumentsTable, dataCountByte, noData = 3, 43, 1<<32 - 1

var argumentLayouts = []int{5, 6}

// dropTracebacks zeroes what only a traceback reads, which is a tenth of the download: the files, lines,
// arguments and names of functions. The runtime's own names stay, since it looks at those. Nothing moves.
func dropTracebacks(memory []byte) error {
	start := bytes.Index(memory, tableStart)
	if start < 0 {
		return errors.New("the table of functions is in a format that this build does not know")
	}
	table := memory[start:]
	header := func(word int) int { return int(binary.LittleEndian.Uint64(table[8*word:])) }
	names, pcTables := table[header(namesAt):header(filesAt)], table[header(pcTablesAt):header(functionsAt)]
	keptNames, keptTables := make([]byte, len(names)), make([]byte, len(pcTables))
	functions := table[header(functionsAt):]
	for i := range header(functionCount) {
		record := functions[binary.LittleEndian.Uint32(functions[8*i+4:]):]
		word := func(at int) int { return int(binary.LittleEndian.Uint32(record[4*at:])) }
		keepTable(keptTables, pcTables, word(stackSizesField))
		dropped := []int{filesField, linesField, unitField, firstLineField}
		for n := range word(tableCountField) {
			if n == liveArgumentsTable {
				dropped = append(dropped, tablesField+n)
			} else {
				keepTable(keptTables, pcTables, word(tablesField+n))
			}
		}
		for _, n := range argumentLayouts {
			if n < int(record[dataCountByte]) {
				binary.LittleEndian.PutUint32(record[4*(tablesField+word(tableCountField)+n):], noData)
			}
		}
		if own, _, _ := bytes.Cut(names[word(nameField):], []byte{0}); bytes.HasPrefix(own, []byte("runtime.")) {
			copy(keptNames[word(nameField):], own)
		} else {
			dropped = append(dropped, nameField)
		}
		for _, at := range dropped {
			clear(record[4*at : 4*at+4])
		}
	}
	copy(names, keptNames)
	copy(pcTables, keptTables)
	clear(table[header(filesAt):header(pcTablesAt)])
	return nil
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
