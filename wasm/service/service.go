// Package service answers a page's requests to the engine. A request names an operation and gives
// it a JSON object. The answer is {"result": …}, or {"error": "a sentence for the user"}.
//
// Only listen.go knows of WebAssembly, so the tests run natively.
package service

import (
	"errors"

	"permplay/engine/jsontree"
	"permplay/engine/link"
	"permplay/engine/wording"
	"permplay/site/view"
)

// operation answers one kind of request.
type operation func(s *Service, request *jsontree.Value) (*jsontree.Value, error)

// Service holds a page's wording and the state of its workbenches.
type Service struct {
	renderer   view.Renderer
	benches    map[int]*bench
	operations map[string]operation
	advice     *advice
}

// New returns a service that waits for "start".
func New() *Service {
	return &Service{advice: &advice{}, benches: map[int]*bench{}, operations: map[string]operation{
		"start":      (*Service).start,
		"update":     (*Service).update,
		"close":      (*Service).closeBench,
		"judge":      (*Service).judge,
		"open":       (*Service).open,
		"print":      (*Service).printScenario,
		"repair":     (*Service).repair,
		"exhibit":    (*Service).exhibit,
		"tour":       (*Service).planTour,
		"result":     (*Service).quizResult,
		"advice":     (*Service).advise,
		"fixes":      (*Service).fixes,
		"pin":        (*Service).pin,
		"complete":   (*Service).complete,
		"mask":       (*Service).mask,
		"pack":       (*Service).pack,
		"makePuzzle": (*Service).makePuzzle,
		"solves":     (*Service).solves,
		"suggest":    (*Service).suggest,
		"block":      (*Service).exampleBlock,
	}}
}

// Handle answers one request.
func (s *Service) Handle(name, request string) string {
	result, err := s.answer(name, request)
	if err != nil {
		return jsontree.NewObject().SetString("error", s.word(err)).Compact()
	}
	return jsontree.NewObject().Set("result", result).Compact()
}

func (s *Service) answer(name, request string) (*jsontree.Value, error) {
	op, known := s.operations[name]
	if !known {
		return nil, errors.New("there is no operation " + name)
	}
	parsed, err := jsontree.Parse(request)
	if err != nil {
		return nil, err
	}
	return op(s, parsed)
}

// refusal is an error that is already a sentence in the page's language.
type refusal string

func (r refusal) Error() string { return string(r) }

// refuse returns an error worded by the catalogue.
func (s *Service) refuse(key string, args ...string) error {
	return refusal(s.renderer.Words.Text(key, args...))
}

func (s *Service) word(err error) string {
	if broken, ok := errors.AsType[*link.Error](err); ok {
		return s.renderer.Words.Text(string(broken.Problem), wording.Clip(broken.Detail, 300))
	}
	if _, ok := errors.AsType[refusal](err); ok {
		return err.Error()
	}
	return s.renderer.Words.Text("bench.refused", wording.Clip(err.Error(), 300))
}

// start takes {messages, root}: the catalogue, and the address of the language's home page.
func (s *Service) start(request *jsontree.Value) (*jsontree.Value, error) {
	s.renderer = view.Renderer{Words: wording.ReadCatalogue(request.Get("messages")), Root: request.Get("root").Str()}
	return nil, nil
}
