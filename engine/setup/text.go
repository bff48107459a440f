package setup

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall"
	"unicode/utf16"

	"permplay/engine/scenario"
)

// ReadAll is ReadText for an open stream.
func ReadAll(name string, stream io.Reader) (string, error) {
	data, err := readStream(name, stream)
	return decoded(data), err
}

// decoded reads bytes as Claude Code reads settings: as little-endian UTF-16 behind that form's mark,
// and else as they are. It is not for scripts, which no shell decodes.
func decoded(data string) string {
	if !strings.HasPrefix(data, "\xff\xfe") {
		return data
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = uint16(data[2*i]) | uint16(data[2*i+1])<<8
	}
	return string(utf16.Decode(units))
}

func readFile(host Host, name string) (string, error) {
	file, err := host.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return readStream(name, file)
}

// readIfPresent is for files that nobody named. It opens only regular files, so it cannot hang.
func readIfPresent(host Host, name string) (text string, present bool, err error) {
	mode, err := host.Stat(name)
	switch {
	case isAbsent(err):
		return "", false, nil
	case err != nil:
		return "", false, err
	case !mode.IsRegular():
		return "", false, fmt.Errorf("%s is not a regular file", name)
	}
	text, err = readFile(host, name)
	return text, err == nil, err
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func readStream(name string, stream io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(stream, scenario.MaxBytes+1))
	if len(data) > scenario.MaxBytes {
		return "", fmt.Errorf("%s is larger than %d MiB", name, scenario.MaxBytes>>20)
	}
	return string(data), err
}
