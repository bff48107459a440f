package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// eval answers one scenario a line, on every core and in order.
func eval(in io.Reader, out io.Writer, trace bool) error {
	answers := make(chan chan string, 4*runtime.GOMAXPROCS(0))
	var hooks hookrun.Host
	defer hooks.Close()
	// Workers that last keep the stacks that they have grown.
	jobs := make(chan func(), cap(answers))
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for job := range jobs {
				job()
			}
		}()
	}
	var readErr error
	go func() {
		defer close(answers)
		defer close(jobs)
		lines := bufio.NewReaderSize(in, 1<<16)
		for number := 1; readErr == nil; number++ {
			var line string
			if line, readErr = lines.ReadString('\n'); strings.TrimSpace(line) != "" {
				answer := make(chan string, 1)
				answers <- answer
				jobs <- func() { answer <- evalLine(&hooks, line, number, trace).Compact() + "\n" }
			}
		}
	}()
	for answer := range answers {
		if _, err := io.WriteString(out, <-answer); err != nil {
			return err
		}
	}
	if errors.Is(readErr, io.EOF) {
		return nil
	}
	return readErr
}

func evalLine(hooks *hookrun.Host, line string, number int, trace bool) *jsontree.Value {
	s, err := scenario.Parse(strings.TrimRight(line, "\r\n"))
	if failure, located := errors.AsType[*jsontree.Error](err); located {
		err = fmt.Errorf("column %d: %w", failure.Column, failure.Cause)
	}
	if err != nil {
		return jsontree.NewObject().SetString("error", fmt.Sprintf("line %d: %v", number, err))
	}
	calls := jsontree.NewArray()
	for result := range hooks.Each(engine.Load(s), s.Calls) {
		calls.Add(result.JSON(trace))
	}
	answer := jsontree.NewObject().Set("calls", calls)
	if unknown := s.UnknownKeys(); len(unknown) > 0 {
		answer.Set("unknownKeys", jsontree.NewStrings(unknown))
	}
	return answer
}
