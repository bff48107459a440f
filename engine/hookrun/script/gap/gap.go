// Package gap stops a script at the point where the simulation would have to guess.
package gap

import "permplay/engine/hook"

// The reasons. Each is a key of the message catalogue, in which {0} is the subject.
const (
	MissingScript = hook.GapMissingScript
	MissingFile   = "gap.missingFile"
	Variable      = "gap.unsetVariable"
	GitBranch     = "gap.gitBranch"
	GitClean      = "gap.gitClean"
	Program       = "gap.program"
	Usage         = "gap.toolUsage"
	Pattern       = "gap.scriptPattern"
	BashSyntax    = "gap.bashSyntax"
	Shell         = "gap.shellFeature"
	LineEndings   = "gap.lineEndings"
	HiddenShebang = "gap.hiddenShebang"
	ZeroBytes     = "gap.zeroBytes"
	Runtime       = "gap.runtime"
	Package       = "gap.package"
	Feature       = "gap.runtimeFeature"
	Network       = "gap.network"
	Endless       = "gap.endless"
	Recursion     = "gap.recursion"
	Memory        = "gap.memory"
	Crashed       = "gap.runnerCrashed"
	NotStarted    = "gap.notStarted"
	Unavailable   = "gap.runnerUnavailable"
)

// Gap is the value that Raise panics with.
type Gap hook.Remark

// maxSubject keeps a hostile script from filling a message.
const maxSubject = 1000

// Raise abandons the run. It panics, so that no script can catch a gap and pass it off as a failed command.
func Raise(code, subject string) {
	panic(Gap{Code: code, Subject: Clip(subject)})
}

// Clip cuts the subject of a gap or a remark to a length that a message can hold.
func Clip(subject string) string { return subject[:min(len(subject), maxSubject)] }
