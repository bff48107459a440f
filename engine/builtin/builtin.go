// Package builtin shows the lists that the engine decides by, for a reference page.
package builtin

import (
	"permplay/engine/internal/guard"
	"permplay/engine/internal/shell"
	"permplay/engine/internal/shell/readonly"
	"permplay/engine/internal/web"
	"permplay/engine/rule"
)

// Words returns the lists that are plain words, by name.
func Words() map[string][]string {
	return map[string][]string{
		"seenByAllow":      shell.Wrappers(shell.SeenByAllow),
		"seenByPaths":      shell.Wrappers(shell.SeenByPaths),
		"seenByDeny":       shell.Wrappers(shell.SeenByDeny),
		"safeVariables":    shell.SafeVariables(),
		"fileCommands":     shell.FilePrograms(),
		"acceptedEdits":    shell.AcceptedEdits(),
		"protectedFolders": guard.ProtectedFolders(),
		"protectedFiles":   guard.ProtectedFiles(),
		"codeRunners":      rule.CodeRunners(),
		"webSites":         web.Sites(),
	}
}

// ReadOnlyCommand is a command that needs no rule, and the arguments with which that holds.
type ReadOnlyCommand = readonly.Entry

// The forms of a ReadOnlyCommand.
const (
	Exact        = readonly.Exact
	AnyArguments = readonly.AnyArguments
	ListedFlags  = readonly.ListedFlags
)

// ReadOnlyCommands lists the commands that need no rule.
func ReadOnlyCommands() []ReadOnlyCommand { return readonly.List() }
