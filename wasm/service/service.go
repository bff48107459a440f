// Package service answers a page's requests to the engine. After "start", a request names an operation
// and gives it a JSON object. The answer is {"result": …}, or {"error": "a sentence for the user"}.
//
// It knows nothing of WebAssembly, so the tests run natively.
package service

import (
	"errors"
	"strings"

	"permplay/engine/link"
	"permplay/engine/wording"
	"permplay/site/view"
	"permplay/wasm/wire"
)

//go:generate go test -run TypeScript -rewrite

var operations = wire.Operations[*Service]{}

// define adds an operation. Call it from init, and run go generate to give TypeScript its types.
func define[Request, Answer any](name string, request wire.Of[Request], answer wire.Of[Answer], run func(*Service, Request) (Answer, error)) {
	wire.Define(operations, name, request, answer, run)
}

// Service holds a page's wording and the state of its workbenches.
type Service struct {
	renderer view.Renderer
	benches  map[int]*bench
	advice   *advice
}

// New returns a service that waits for "start".
func New() *Service { return &Service{benches: map[int]*bench{}, advice: &advice{}} }

// Handle answers one request.
func (s *Service) Handle(name, request string) string {
	if name == "start" {
		s.start(request)
		return "{}"
	}
	return operations.Handle(s, name, request, s.word)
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

// start takes the address of the language's home page, and then each key and text of the catalogue, with a NUL
// between all. As JSON, they would be most of what the engine reads before its first verdict.
func (s *Service) start(request string) {
	texts := strings.Split(request, "\x00")
	s.renderer = view.Renderer{Root: texts[0], Words: make(wording.Catalogue, len(texts)/2)}
	for i := 2; i < len(texts); i += 2 {
		s.renderer.Words[texts[i-1]] = texts[i]
	}
}
