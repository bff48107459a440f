package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// question is one line of a batch, and where its answer goes.
type question struct {
	line   string
	number int
	answer chan []byte
}

// eval answers one scenario a line, on every core and in order.
func eval(in io.Reader, out io.Writer, trace bool) error {
	ahead := 4 * runtime.GOMAXPROCS(0)
	questions, answers := make(chan question, ahead), make(chan chan []byte, ahead)
	var hooks hookrun.Host
	defer hooks.Close()
	for range runtime.GOMAXPROCS(0) {
		go (&evaluator{hooks: &hooks, trace: trace}).work(questions)
	}
	var readErr error
	go func() {
		defer close(answers)
		defer close(questions)
		lines := bufio.NewReaderSize(in, 1<<16)
		for number := 1; readErr == nil; number++ {
			var line string
			if line, readErr = lines.ReadString('\n'); strings.TrimSpace(line) != "" {
				q := question{line, number, make(chan []byte, 1)}
				answers <- q.answer
				questions <- q
			}
		}
	}()
	for answer := range answers {
		if _, err := out.Write(<-answer); err != nil {
			return err
		}
	}
	if errors.Is(readErr, io.EOF) {
		return nil
	}
	return readErr
}

// evaluator is the work of one core.
type evaluator struct {
	hooks *hookrun.Host
	trace bool
	// policy is the last scenario's, with which the next often shares its settings or its commands.
	policy *engine.Policy
}

func (e *evaluator) work(questions <-chan question) {
	for q := range questions {
		q.answer <- append(e.answer(q).Append(make([]byte, 0, len(q.line)/4)), '\n')
	}
}

func (e *evaluator) answer(q question) *jsontree.Value {
	s, err := scenario.Parse(strings.TrimRight(q.line, "\r\n"))
	if failure, located := errors.AsType[*jsontree.Error](err); located {
		err = fmt.Errorf("column %d: %w", failure.Column, failure.Cause)
	}
	if err != nil {
		return jsontree.NewObject().SetString("error", fmt.Sprintf("line %d: %v", q.number, err))
	}
	e.policy = e.policy.With(s)
	calls := make([]*jsontree.Value, len(s.Calls))
	e.decide(s.Calls, calls)
	answer := jsontree.NewObject().Set("calls", jsontree.NewArray(calls...))
	if unknown := s.UnknownKeys(); len(unknown) > 0 {
		answer.Set("unknownKeys", jsontree.NewStrings(unknown))
	}
	return answer
}

// manyCalls are worth sharing among the cores.
const manyCalls = 1000

// decide fills in the calls' results. A skill changes the policy of the calls after it, so a list with one stays whole.
func (e *evaluator) decide(calls []scenario.Call, results []*jsontree.Value) {
	if half := len(calls) / 2; len(calls) > manyCalls && !slices.ContainsFunc(calls, func(c scenario.Call) bool { return c.Tool == tool.Skill }) {
		var group sync.WaitGroup
		group.Go(func() { e.decide(calls[:half], results[:half]) })
		e.decide(calls[half:], results[half:])
		group.Wait()
		return
	}
	for result := range e.hooks.Each(e.policy, calls) {
		results[0], results = result.JSON(e.trace), results[1:]
	}
}
