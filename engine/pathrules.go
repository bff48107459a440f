package engine

import (
	"slices"
	"strings"

	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// pathRules are a list's Read or Edit rules, grouped by the folder they start at.
type pathRules []pathGroup

type pathGroup struct {
	root     string
	patterns []rule.PathPattern
	rules    []*settings.Rule
	sieve    sieve
}

func (all *pathRules) add(r *settings.Rule, anchors rule.Anchors) {
	all.addPattern(r, r.PathPattern(anchors, r.List != scenario.Allow))
}

func (all *pathRules) addPattern(r *settings.Rule, pattern rule.PathPattern) {
	i := slices.IndexFunc(*all, func(g pathGroup) bool { return g.root == pattern.Root })
	if i < 0 {
		i, *all = len(*all), append(*all, pathGroup{root: pattern.Root})
	}
	group := &(*all)[i]
	group.patterns, group.rules = append(group.patterns, pattern), append(group.rules, r)
	group.sieve.add(func(i int) string { return group.patterns[i].Clue() })
}

// matching returns the rules that cover an absolute path.
func (all pathRules) matching(path string) []*settings.Rule {
	var rules []*settings.Rule
	path = strings.ToLower(path)
	for i := range all {
		rules = all[i].appendMatching(rules, path)
	}
	return rules
}

// appendMatching follows gitignore: a rule for a folder covers all below it, and an exception takes
// back only what earlier rules said about the same file or folder.
func (g *pathGroup) appendMatching(rules []*settings.Rule, path string) []*settings.Rule {
	segments, candidates := rule.Below(g.root, path), g.sieve.candidates(path)
	for depth := 1; depth <= len(segments); depth++ {
		above := len(rules)
		for _, i := range candidates {
			switch pattern := &g.patterns[i]; {
			case !pattern.Matches(segments[:depth], depth < len(segments)):
			case pattern.Exception:
				rules = rules[:above+len(takeBack(rules[above:], g.rules[i]))]
			case len(rules) < maxMatches && !slices.Contains(rules, g.rules[i]):
				rules = append(rules, g.rules[i])
			}
		}
	}
	return rules
}

// takeBack removes the rules that an exception reaches: relative ones, and in a deny or ask list
// only those of its own file.
func takeBack(rules []*settings.Rule, exception *settings.Rule) []*settings.Rule {
	return slices.DeleteFunc(rules, func(r *settings.Rule) bool {
		return r.IsRelative() && (r.List == scenario.Allow || r.File == exception.File)
	})
}
