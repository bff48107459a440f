package advise

import (
	"path"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/tool"
)

// Ground is the cause of a verdict, stated broadly enough that calls which are alike share it.
type Ground struct {
	// Reason is the code of the step, and About the command, folder, host, tool or rule, if one matters.
	Reason engine.Reason
	About  string
}

// GroundOf returns what one of a result's steps rests on.
func GroundOf(result *engine.Result, step engine.Step) Ground {
	ground := Ground{Reason: step.Reason}
	if step.Rule != nil {
		ground.About = step.Rule.Text
		return ground
	}
	switch step.Reason {
	case engine.NoPartRule, engine.NotReadOnlyWith:
		return Ground{engine.NoPartRule, leadingWords(step.Span.In(result.Call.Subject()))}
	case engine.OutsideFolders:
		if ground.About = step.Args[0]; tool.Named(result.Call.Tool).Class != tool.Searches {
			ground.About = path.Dir(ground.About)
		}
	case engine.NoDomainRule, engine.SkillGrants, engine.NeedsUser:
		ground.About = step.Args[0]
	case engine.ProtectedPath:
		ground.About = step.Args[1]
	case engine.NoRule:
		ground.About = result.Call.Tool
	}
	return ground
}

// leadingWords returns a command's program, and its next word if that could be a subcommand.
func leadingWords(command string) string {
	var words []string
	for word := range strings.FieldsSeq(command) {
		if len(words) == 1 && (word[0] == '-' || !ascii.ConsistsOf(word, "abcdefghijklmnopqrstuvwxyz-")) || len(words) == 2 {
			break
		}
		if len(words) == 1 || !strings.Contains(word, "=") {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
