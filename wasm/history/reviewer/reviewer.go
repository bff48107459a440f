// Package reviewer answers the page's requests about a history. A page writes each file and ends it with
// "endFile". It then asks for "begin", for "hooks" as long as it cares to, for "review", and for "show"
// whenever the reader ticks or unfolds something. More files may follow, and then "begin" again.
package reviewer

import (
	"errors"

	"permplay/engine/history"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/site/view"
	"permplay/site/view/historyview"
	"permplay/wasm/wire"
)

//go:generate go test -run TypeScript -rewrite

// Reviewer holds the calls of the transcripts read so far. The zero value is ready.
type Reviewer struct {
	reading     history.Transcript
	transcripts []*history.Transcript
	start       start
	log         *history.Log
	hooks       *history.Hooks
	page        *historyview.Page
}

var operations = wire.Operations[*Reviewer]{}

func init() {
	wire.Define(operations, "endFile", emptyForm, emptyForm, (*Reviewer).endFile)
	wire.Define(operations, "begin", (*start).form, (*amount).form, (*Reviewer).begin)
	wire.Define(operations, "hooks", wire.Key("outcomes", wire.Outcomes), (*runs).form, (*Reviewer).nextRuns)
	wire.Define(operations, "review", emptyForm, wire.String, (*Reviewer).review)
	wire.Define(operations, "show", stateForm, (*shown).form, (*Reviewer).show)
}

// Write takes the next piece of the present file. It never fails.
func (r *Reviewer) Write(piece []byte) (int, error) { return r.reading.Write(piece) }

// Handle answers one request.
func (r *Reviewer) Handle(name, request string) string {
	return operations.Handle(r, name, request, error.Error)
}

var errOrder = errors.New("the requests came out of order")

type empty struct{}

func emptyForm(*empty) wire.Form {
	return wire.Custom(new(empty), "Record<string, never>", jsontree.Object,
		func(*jsontree.Value) (empty, error) { return empty{}, nil }, func(empty) *jsontree.Value { return jsontree.NewObject() })
}

func (r *Reviewer) endFile(empty) (empty, error) {
	err := r.reading.Close()
	r.transcripts, r.reading = append(r.transcripts, new(r.reading)), history.Transcript{}
	return empty{}, err
}

// start is the set-up to judge under, and the wording.
type start struct {
	view.Renderer
	scenario *scenario.Scenario
	inManual bool
}

func (s *start) form() wire.Form {
	return wire.Object{"messages": wire.Map(&s.Words, wire.String), "scenario": wire.Scenario(&s.scenario), "inManual": wire.Bool(&s.inManual)}
}

// amount counts the calls that were read, and the lines that could not be.
type amount struct{ calls, broken int }

func (a *amount) form() wire.Form {
	return wire.Object{"calls": wire.Int(&a.calls), "broken": wire.Int(&a.broken)}
}

// begin answers with what was read. The mode and client that the playground shows are not the sessions'.
func (r *Reviewer) begin(s start) (amount, error) {
	if s.scenario.Mode, s.scenario.Client = "", scenario.Terminal; s.inManual {
		s.scenario.Mode = scenario.Default
	}
	r.start, r.page = s, nil
	r.log = history.Merge(r.transcripts)
	r.hooks = history.NewHooks(r.log, s.scenario)
	return amount{r.log.Total, r.log.Broken}, nil
}

// runs is the hook runs of one call, and the scenario that they run in.
type runs struct {
	scenario **scenario.Scenario
	needs    []hook.Run
}

func (r *runs) form() wire.Form {
	run := func(p *hook.Run) wire.Form { return wire.Custom(p, "HookRun", jsontree.Object, nil, hook.Run.JSON) }
	return wire.Object{"scenario?": wire.Pointer(&r.scenario, wire.Scenario), "needs": wire.List(&r.needs, run)}
}

func (r *Reviewer) nextRuns(outcomes hook.Outcomes) (runs, error) {
	if r.hooks == nil {
		return runs{}, errOrder
	}
	if s, needs := r.hooks.Next(outcomes); s != nil {
		return runs{&s, needs}, nil
	}
	return runs{}, nil
}

// review answers with the report's markup, whose parts "show" fills.
func (r *Reviewer) review(empty) (view.HTML, error) {
	if r.hooks == nil {
		return "", errOrder
	}
	r.page = historyview.New(r.start.Renderer, history.Review(r.log, r.start.scenario, r.hooks.Decide), r.start.scenario)
	return r.page.HTML(), nil
}

func stateForm(s *historyview.State) wire.Form {
	return wire.Object{
		"rules": wire.List(&s.Rules, wire.String), "acceptEdits": wire.Bool(&s.AcceptEdits), "unfolded": wire.Map(&s.Unfolded, wire.Int),
	}
}

// shown holds the parts of the report by name, and the local settings file if the choice changes it.
type shown struct {
	parts view.Slots
	local *string
}

func (s *shown) form() wire.Form {
	return wire.Object{"parts": wire.Map(&s.parts, wire.String), "local?": wire.Pointer(&s.local, wire.String)}
}

func (r *Reviewer) show(state historyview.State) (shown, error) {
	if r.page == nil {
		return shown{}, errOrder
	}
	answer := shown{parts: r.page.Parts(state)}
	if local := state.Apply(r.start.scenario).Settings[scenario.Local]; local != r.start.scenario.Settings[scenario.Local] {
		answer.local = &local
	}
	return answer, nil
}
