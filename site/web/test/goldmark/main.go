// Command goldmark renders Markdown from standard input as Hugo and its kin do, for the tests of the docs kit.
package main

import (
	"io"
	"log"
	"os"

	"github.com/yuin/goldmark"
)

func main() {
	source, err := io.ReadAll(os.Stdin)
	if err == nil {
		err = goldmark.Convert(source, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}
