// Package hook chooses the hook handlers for a call and reads their outcomes. It runs nothing:
// a Run goes out to the host, and an Outcome comes back.
package hook

import "permplay/engine/settings"

// Event is a point at which hooks take part in a decision.
type Event string

// The events.
const (
	PreToolUse        Event = "PreToolUse"
	PermissionRequest Event = "PermissionRequest"
)

// Run asks the host to run one command hook against the scenario's files.
type Run struct {
	// Key identifies the run among the outcomes given back to the engine.
	Key string
	// Handler is the hook that asks for the run. It is not in the wire form.
	Handler *settings.Handler
	// Command is a line for `sh -c`, or, in exec form, a program that gets Args.
	Command  string
	ExecForm bool
	Args     []string
	Stdin    string
	Dir      string
	// Env holds NAME=value pairs: Claude Code's own variables, and the settings' env.
	Env []string
	// Timeout is in seconds.
	Timeout float64
}

// Outcome is what a run did.
type Outcome struct {
	Exit           int
	Stdout, Stderr string
	TimedOut       bool
	// Gap, when its Code is set, says why the run could not be simulated. Nothing else then counts.
	Gap Remark
	// Remarks name mistakes that the runner saw, such as reading stdin twice.
	Remarks []Remark
}

// Remark is a message code and what it is about, such as a program or a path.
type Remark struct{ Code, Subject string }

// GapMissingScript is the Gap code for a script that the scenario does not hold. Subject is its path.
const GapMissingScript = "gap.missingScript"

// RemarkLine is the code of the remark that says where a script failed. Subject is PATH:LINE.
const RemarkLine = "script.line"

// Outcomes maps a Run's Key to its outcome.
type Outcomes map[string]Outcome
