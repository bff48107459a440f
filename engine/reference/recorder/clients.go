package recorder

import (
	"context"
	"fmt"

	"permplay/engine/jsontree"
)

// Record returns the scenario with "expect" and "observed" filled in. It asks the scenario's own client, and
// each that "observed.clients" names; of those it keeps the answers that differ. It is safe for concurrent use.
func (r *Recorder) Record(ctx context.Context, scenarioText string) (*jsontree.Value, error) {
	question, err := jsontree.Parse(scenarioText)
	if err != nil {
		return nil, err
	}
	recorded, err := r.recordOnce(ctx, scenarioText)
	if err != nil {
		return nil, err
	}
	for _, client := range question.Get("observed").Get("clients").Members() {
		other, err := r.recordOnce(ctx, question.SetString("client", client.Key).Compact())
		if err != nil {
			return nil, fmt.Errorf("client %s: %w", client.Key, err)
		}
		addAnswers(recorded, other)
	}
	return recorded, nil
}

// addAnswers notes another client's starting mode, and its answer for each call that it decides otherwise.
func addAnswers(recorded, other *jsontree.Value) {
	client := other.Get("client").Str()
	note := func(observed, answer *jsontree.Value) {
		observed.Set("clients", jsontree.NewObject(observed.Get("clients").Members()...).Set(client, answer))
	}
	note(recorded.Get("observed"), jsontree.NewObject().Set("mode", other.Get("observed").Get("mode")))
	for i, call := range recorded.Get("calls").List() {
		if answer := other.Get("calls").List()[i]; answer.Get("expect").Str() != call.Get("expect").Str() {
			note(call.Get("observed"), jsontree.NewObject().Set("expect", answer.Get("expect")).Set("by", answer.Get("observed").Get("by")))
		}
	}
}
