package bundle

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
)

// AddPython adds the interpreter of the Pyodide package as python.wasm, and its standard library with our own
// modules as python.zip. Pyodide's bridge to JavaScript is left out.
func (b *Bundle) AddPython(checkout string) error {
	pyodide := filepath.Join(checkout, "site", "web", "node_modules", "pyodide")
	interpreter, err := os.ReadFile(filepath.Join(pyodide, "pyodide.asm.wasm"))
	if err != nil {
		return err
	}
	b.Add("python.wasm", interpreter)
	standard, err := zip.OpenReader(filepath.Join(pyodide, "python_stdlib.zip"))
	if err != nil {
		return err
	}
	defer standard.Close()
	var library bytes.Buffer
	archive := zip.NewWriter(&library)
	for _, file := range standard.File {
		if top, _, _ := strings.Cut(file.Name, "/"); top != "pyodide" && top != "_pyodide" {
			if err := archive.Copy(file); err != nil {
				return err
			}
		}
	}
	if err := addOwnModules(archive, checkout); err != nil {
		return err
	}
	err = archive.Close()
	b.Add("python.zip", library.Bytes())
	return err
}

// addOwnModules gives the files no times, so that the archive's hash changes only with their text.
func addOwnModules(archive *zip.Writer, checkout string) error {
	const name = "_permplay"
	files, err := filepath.Glob(filepath.Join(checkout, "engine", "hookrun", "python", name, "*.py"))
	if err != nil {
		return err
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		entry, err := archive.Create(name + "/" + filepath.Base(file))
		if err != nil {
			return err
		}
		if _, err := entry.Write(source); err != nil {
			return err
		}
	}
	return nil
}
