package history

import (
	"bytes"
	"strings"

	"permplay/engine/scenario"
)

// outcome is what a transcript says became of a call.
type outcome struct {
	// verdict is empty unless the release recorded it.
	verdict scenario.Decision
	// refused is true if the user said no.
	refused bool
	// bySettings is true if a rule or a hook is on record as the cause.
	bySettings bool
}

// refusals are pieces of the text by which older releases show that the user said no.
var refusals = []string{"user doesn't want to", `user doesn\u0027t want to`, "User rejected"}

func outcomeOf(l *line, result item) (o outcome) {
	d := l.decision
	o.bySettings = d.ruleSource != "" || d.reasonType == "rule" || d.reasonType == "hook" || d.source == "hook"
	byUser := strings.HasPrefix(d.source, "user_")
	switch {
	case l.denialKind == "user-rejected", d.verdict == "reject" && byUser && !o.bySettings:
		o.verdict, o.refused = scenario.Ask, true
	case d.reasonType == "classifier":
		o.verdict = scenario.Classifier
	case d.verdict == "accept" && byUser:
		o.verdict = scenario.Ask
	case d.verdict == "accept":
		o.verdict = scenario.Allow
	case d.verdict == "reject":
		o.verdict = scenario.Deny
	case result.isError:
		for _, piece := range refusals {
			o.refused = o.refused || bytes.Contains(result.content[:min(len(result.content), opening)], []byte(piece))
		}
	}
	return o
}
