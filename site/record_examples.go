package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"

	"permplay/site/library"
	"permplay/site/recording"
)

// recordExamplesCommand takes the command line of a recorder, which reads and writes a scenario a line.
func recordExamplesCommand(recorder []string) error {
	if len(recorder) == 0 {
		recorder = []string{"./build.sh", "record", "-stdin"}
	}
	l, err := library.Load(os.DirFS("content"))
	if err != nil {
		return err
	}
	old, err := os.ReadFile(recording.File)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, recordErr := recording.Update(l, string(old), func(questions string) (string, error) {
		fmt.Println("Scenarios to record:", strings.Count(questions, "\n"))
		command := exec.Command(recorder[0], recorder[1:]...)
		command.Stdin, command.Stderr = strings.NewReader(questions), os.Stderr
		output, err := command.Output()
		return string(output), err
	})
	if err := errors.Join(recordErr, writeFile(recording.File, []byte(text))); err != nil {
		return err
	}
	return recording.Check(l, text)
}
