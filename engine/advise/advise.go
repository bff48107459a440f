// Package advise says what to change in settings: near misses and fixes for one call, a check-up of
// the files, the gaps in deny rules, and what an edit does to the calls.
//
// It guesses with text and then asks the engine: what the engine does not confirm is dropped.
// Its findings are codes, arguments and spans, worded in the catalogue advice.json.
package advise

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Note is one thing to say: the catalogue entry named by Code, with Args for {0}, {1}…
type Note struct {
	Code string
	Args []string
}

func note(code string, args ...string) Note { return Note{"advice." + code, args} }

// Verdict is a result's decision, leaving aside the hooks whose outcome is not known.
func Verdict(r *engine.Result) scenario.Decision { return cmp.Or(r.Provisional, r.Decision()) }

// Strictness orders decisions from Allow up to Deny, with room between them for the provisional ones.
func Strictness(d scenario.Decision) int {
	return 3 * slices.Index([]scenario.Decision{scenario.Allow, scenario.Classifier, scenario.Unknown, scenario.Ask, scenario.Deny}, d)
}

// EditsManaged is the key of a scenario by which whoever writes the managed file has fixes go there.
const EditsManaged = "editsManaged"

// editable reports whether advice may change a scope's text. Managed settings belong to someone else,
// unless the user says otherwise. Rules given as flags stand in no file, and settings found among other files have no editor.
func editable(p *engine.Policy, scope scenario.Scope) bool {
	return ascii.Listed("flag local project user", string(scope)) || scope == scenario.Managed && editsManaged(p)
}

func editsManaged(p *engine.Policy) bool {
	return p.Scenario.Get(EditsManaged).True() && p.Sources.In(scenario.Managed) != nil
}

// takesEdits reports whether a scope's file loads, or can be made without hiding one that was found.
func takesEdits(p *engine.Policy, scope scenario.Scope) bool {
	if source := p.Sources.In(scope); source != nil {
		return source.Loaded
	}
	return !slices.ContainsFunc(p.Sources, func(s *settings.Source) bool { return s.Level == scope })
}

// managedOnly reports whether managed settings let only their own rules count.
func managedOnly(p *engine.Policy) bool {
	return slices.ContainsFunc(p.Sources, func(s *settings.Source) bool {
		return s.Level == scenario.Managed && s.Setting("allowManagedPermissionRulesOnly").True()
	})
}

// Live returns the rules that take part in decisions.
func Live(p *engine.Policy) []*settings.Rule {
	var rules []*settings.Rule
	for _, source := range p.Sources {
		for _, r := range source.Rules {
			if source.Counts(r) {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// respelled returns a rule with another text, in the same place.
func respelled(r *settings.Rule, text string) *settings.Rule {
	other := &settings.Rule{Rule: rule.Parse(text), List: r.List, File: r.File, Span: r.Span}
	other.Skipped = other.Defect(r.List == scenario.Allow) != ""
	return other
}

// matched reports whether the rule, or the one that it repeats, had a say in the result.
func matched(result *engine.Result, r *settings.Rule) bool {
	for i := range result.Steps {
		if other := result.Steps[i].Rule; other == r || r.Repeats && sameRule(other, r) {
			return true
		}
	}
	return false
}

// maxPathText bounds a pattern and a made-up path together, since matching them costs their product.
const maxPathText = 800

// matches reports whether the rule, by itself, matches the call.
func matches(p *engine.Policy, r *settings.Rule, call scenario.Call) bool {
	if r.Skipped || isPathRule(r) && len(r.Content)+len(call.Subject()) > maxPathText {
		return false
	}
	if r.List == scenario.Allow && isPathRule(r) && r.Tool == tool.Read && call.Tool == tool.Read {
		// Reading inside the project consults no allow rule, but writing does, with the same patterns.
		r, call = respelled(r, tool.Edit+r.Text[len(tool.Read):]), scenario.NewCall(tool.Edit, call.Subject())
	}
	return matched(p.Only(r).Decide(call, nil), r)
}

func isPathRule(r *settings.Rule) bool {
	return r.Form != rule.WholeTool && r.IsForPaths()
}

func isCommandRule(r *settings.Rule) bool { return r.Form != rule.WholeTool && r.Tool == tool.Bash }

// stem splits a command rule into its text and the wildcard that ends it, if one does.
func stem(r *settings.Rule) (text, wildcard string) {
	for _, wildcard := range [...]string{":*", " *", "*"} {
		if text, found := strings.CutSuffix(r.Content, wildcard); found {
			return text, wildcard
		}
	}
	return r.Content, ""
}

// isName reports whether text could name a program, a subcommand or a parameter.
func isName(text string) bool {
	return len(text) > 1 && text[0] != '-' && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz_-") == ""
}

// hasSubcommands lists programs whose first operand comes from a fixed set of words.
const hasSubcommands = "git gh npm docker podman kubectl helm cargo go pip pip3 uv terraform aws gcloud az brew apt apt-get systemctl"

// pathTool returns the tool whose rules judge a tool's path, or "" if it takes none.
func pathTool(name string) string {
	if t := tool.Named(name); t.TakesPath() {
		return t.Family
	}
	return ""
}
