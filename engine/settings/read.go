package settings

import (
	"errors"
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// MaxBytes is the largest settings file that Claude Code reads.
const MaxBytes = 2 << 20

// Lists returns the three rule lists, in the order of their strength.
func Lists() []scenario.Decision {
	return []scenario.Decision{scenario.Deny, scenario.Ask, scenario.Allow}
}

// Read reads one settings file as Claude Code does.
func Read(scope scenario.Scope, text string) *File { return readAs(scope, scope, text) }

func readAs(scope, level scenario.Scope, text string) *File {
	f := &File{Scope: scope, Level: level, Text: text, Loaded: true}
	if len(text) > MaxBytes {
		cost := f.unreadableCost()
		if level == scenario.Flag {
			cost = CostStart
		}
		f.report(cost, "problem.tooLarge", span.Span{})
		return f
	}
	if strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")) == "" {
		return f
	}
	root, err := jsontree.Parse(text)
	if failure, failed := errors.AsType[*jsontree.Error](err); failed {
		f.reportSyntax(failure)
		f.Lost = lostRules(text)
		return f
	}
	f.Root = root
	f.validate()
	if level == scenario.Managed {
		f.checkVersion()
	}
	if !f.Loaded {
		f.Lost = countRules(root)
		return f
	}
	f.readRules()
	if level == scenario.Managed {
		f.withholdGrants()
	}
	f.readHooks()
	return f
}

// FromFlags gathers the rules of --allowedTools and --disallowedTools, as the text of a file.
func FromFlags(allowed, disallowed []string) *File {
	lists := jsontree.NewObject().
		Set("allow", jsontree.NewStrings(SplitRules(allowed))).
		Set("deny", jsontree.NewStrings(SplitRules(disallowed)))
	return Read(scenario.CommandLine, jsontree.NewObject().Set("permissions", lists).Indented())
}

// SplitRules splits each value at the commas and spaces that stand outside parentheses.
func SplitRules(values []string) []string {
	var rules []string
	for _, value := range values {
		inside := false
		for entry := range strings.FieldsFuncSeq(value, func(c rune) bool {
			inside = c == '(' || inside && c != ')'
			return !inside && (c == ',' || c == ' ')
		}) {
			// Only a file refuses empty parentheses.
			if tool, empty := strings.CutSuffix(strings.TrimSpace(entry), "()"); empty && !strings.Contains(tool, "(") {
				entry = tool + "(*)"
			}
			rules = append(rules, strings.TrimSpace(entry))
		}
	}
	return rules
}

func (f *File) report(cost Cost, code string, at span.Span, args ...string) {
	f.Problems = append(f.Problems, Problem{Code: code, Args: args, Span: at, Cost: cost})
	if cost != CostNothing && cost != CostEntry {
		f.Loaded = false
	}
}

// Setting returns the value at a path of keys, or nil if it is absent, rejected, or in a file that
// did not load.
func (f *File) Setting(keys ...string) *jsontree.Value {
	if !f.Loaded {
		return nil
	}
	value := f.kept
	for _, key := range keys {
		value = value.Get(key)
	}
	return value
}

func (f *File) readRules() {
	for _, member := range f.Setting("permissions").Members() {
		list := scenario.Decision(member.Key)
		if !slices.Contains(Lists(), list) || member.Value != f.Setting("permissions", member.Key) {
			continue
		}
		f.Rules = slices.Grow(f.Rules, len(member.Value.List()))
		rules, seen := make([]Rule, len(member.Value.List())), make(map[string]bool, len(member.Value.List()))
		for i, entry := range member.Value.List() {
			if entry.Kind() != jsontree.String {
				f.report(CostEntry, "problem.ruleNotString", entry.Span)
				continue
			}
			r := &rules[i]
			*r = Rule{Rule: rule.Parse(entry.Text), List: list, File: f, Span: entry.Span, Repeats: seen[entry.Text]}
			if seen[entry.Text] = true; strings.Contains(r.Content, "!") && r.IsForPaths() {
				clear(seen)
			}
			if defect := r.Defect(list == scenario.Allow); f.skipsFor(defect) {
				r.Skipped = true
				f.report(CostEntry, defect, entry.Span, entry.Text)
			}
			f.Rules = append(f.Rules, r)
		}
	}
}

// flagDefects are the defects that count in a flag too, where rules are otherwise taken as they come.
var flagDefects = []string{
	"problem.ruleEmpty", "problem.ruleParentheses", "problem.ruleAllowGlob", "problem.ruleLowerCase", "problem.ruleEmptyPrefix",
}

func (f *File) skipsFor(defect string) bool {
	return defect != "" && (f.Level != scenario.CommandLine || slices.Contains(flagDefects, defect))
}

func countRules(root *jsontree.Value) map[scenario.Decision]int {
	counts := map[scenario.Decision]int{}
	for _, list := range Lists() {
		counts[list] = len(root.Get("permissions").Get(string(list)).Strings())
	}
	return counts
}
