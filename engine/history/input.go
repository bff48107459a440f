package history

import (
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// input is what decides of a call. It is kept as text, since a hundred thousand trees would take far more memory.
type input struct {
	tool string
	// subject is the main input, if hasSubject, and others the rest as JSON, or "".
	subject, others string
	hasSubject      bool
}

// longestKept bounds the inputs, beside the main one, that a rule for a parameter could be about.
const longestKept = 40

// readInput leaves out the prose and file contents, which decide nothing.
func readInput(name string, raw []byte) input {
	in, called := input{tool: name}, tool.Named(name)
	tree, _ := jsontree.Parse(string(raw))
	var kept []jsontree.Member
	for _, m := range tree.Members() {
		isText := m.Key == "description" || called.Class == tool.Edits || len(m.Value.Text) > longestKept
		switch {
		case m.Key == called.Subject && m.Value.Kind() == jsontree.String:
			in.subject, in.hasSubject = strings.Clone(m.Value.Text), true // a slice would keep the whole input alive
			continue
		case m.Key == called.Subject, m.Key == "pattern":
		case isText && slices.Contains(strings.Fields(called.Inputs), m.Key):
			m.Value = jsontree.NewString("")
		case isText, m.Value.Kind() >= jsontree.Array:
			continue
		}
		kept = append(kept, m)
	}
	if kept != nil {
		in.others = jsontree.NewObject(kept...).Compact()
	}
	return in
}

// Made returns the call as the engine takes it.
func (in *input) Made() scenario.Call {
	var members []jsontree.Member
	if in.hasSubject {
		members = append(members, jsontree.Member{Key: tool.Named(in.tool).Subject, Value: jsontree.NewString(in.subject)})
	}
	if in.others != "" {
		others, _ := jsontree.Parse(in.others)
		members = append(members, others.Members()...)
	}
	return scenario.Call{Tool: in.tool, Input: jsontree.NewObject(members...)}
}
