package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// maxCandidates bounds the broader rules that one rule is held against, which keeps any file linear.
const maxCandidates = 24

// eachWithBroader calls visit with every rule and the rules that may cover it: those whose text up to
// the first wildcard starts its own. Sorting by that text puts each right after its candidates.
func eachWithBroader(rules []*settings.Rule, visit func(r *settings.Rule, broader []*settings.Rule)) {
	byHead := make(map[string][]*settings.Rule, len(rules))
	heads := make([]string, 0, len(rules))
	for _, r := range rules {
		head := headOf(r)
		if byHead[head] == nil {
			heads = append(heads, head)
		}
		byHead[head] = append(byHead[head], r)
	}
	slices.Sort(heads)
	var open []*settings.Rule
	var openHeads []string
	for _, head := range heads {
		for n := len(open); n > 0 && !strings.HasPrefix(head, openHeads[n-1]); n-- {
			open, openHeads = open[:n-1], openHeads[:n-1]
		}
		for _, r := range byHead[head][:min(len(byHead[head]), maxCandidates/3)] {
			open, openHeads = append(open, r), append(openHeads, head)
		}
		for _, r := range byHead[head] {
			visit(r, open[:min(len(open), maxCandidates)])
		}
	}
}

// headOf returns a rule's tool and content up to the first wildcard.
func headOf(r *settings.Rule) string {
	text, _ := stem(r)
	switch {
	case r.Form == rule.WholeTool:
		text, _, _ = strings.Cut(r.Tool, "*")
		return text
	case isPathRule(r):
		text = strings.ToLower(strings.TrimPrefix(strings.TrimPrefix(text, "./"), "**/"))
	}
	text, _, _ = strings.Cut(text, "*")
	return r.Tool + "(" + strings.TrimRight(text, " /")
}

// anything stands for a wildcard when two rules are compared. Only another wildcard matches it.
const anything = "zq7any7qz"

// covers reports whether broad matches every call that narrow does. It has the engine match calls
// that stand for all of them.
func covers(p *engine.Policy, broad, narrow *settings.Rule) bool {
	switch {
	case broad.Form == rule.WholeTool:
		// A bare file tool and a path rule reach different tools and commands.
		return broad.NamesTool(narrow.Tool) && (pathTool(narrow.Tool) == "" || narrow.Form == rule.WholeTool && broad.Content == "")
	case broad.Tool != narrow.Tool || narrow.Form == rule.WholeTool:
		return false
	case broad.Tool == tool.Bash, broad.Tool == tool.PowerShell:
		return coversCommands(p, broad, narrow)
	case broad.Tool == tool.WebFetch:
		return !strings.Contains(narrow.Content, "*") && matches(p, broad, example(p, narrow))
	case !isPathRule(narrow) || strings.ContainsAny(narrow.Content, `?[\!`):
		return false
	}
	pattern := pathOf(p, narrow)
	for _, folders := range [...]string{"", anything + "/" + anything + "/"} {
		name := strings.ReplaceAll(strings.ReplaceAll(pattern, "**/", folders), "*", anything)
		call, deeper := scenario.NewCall(narrow.Tool, name), scenario.NewCall(narrow.Tool, folders+name)
		if !matches(p, broad, call) || !matches(p, narrow, call) || matches(p, narrow, deeper) && !matches(p, broad, deeper) {
			return false
		}
	}
	return true
}

func coversCommands(p *engine.Policy, broad, narrow *settings.Rule) bool {
	shortest, wildcard := stem(narrow)
	longest := shortest + " " + anything
	switch {
	case narrow.Form == rule.Exact:
		shortest, longest = narrow.Content, narrow.Content
	case narrow.Form == rule.Wildcard && (wildcard != " *" || strings.Contains(shortest, "*")):
		longest = strings.ReplaceAll(narrow.Content, "*", anything)
		shortest = longest
	}
	if narrow.Form == rule.Wildcard && strings.Contains(narrow.Content, `\`) ||
		!broad.Covers(shortest) || !broad.Covers(longest) {
		return false
	}
	// An allow rule that spells out a line also gets it past what stops a broader rule.
	result := p.Only(broad).Decide(scenario.NewCall(broad.Tool, shortest), nil)
	return matched(result, broad) && (broad.List != scenario.Allow || len(result.Parts) == 1 && result.Decision() == scenario.Allow)
}

// checkCovers finds the rules that a stronger list overrides, and those that a broader rule makes needless.
func (c *checkUp) checkCovers(rules []*settings.Rule) {
	// An exception makes the order and the depth of path rules matter.
	excepts := slices.ContainsFunc(rules, isException)
	eachWithBroader(rules, func(r *settings.Rule, broader []*settings.Rule) {
		if c.reported[r] || excepts && isPathRule(r) {
			return
		}
		var best Finding
		for _, broad := range broader {
			f := c.overlap(broad, r)
			if f.Code != "" && (best.Code == "" || f.Severity > best.Severity || f.Severity == best.Severity && f.Tidy && !best.Tidy) {
				best = f
			}
			if best.Severity == Warning {
				break
			}
		}
		if best.Code != "" {
			c.report(r, best)
		}
	})
}

func isException(r *settings.Rule) bool {
	return isPathRule(r) && strings.HasPrefix(strings.TrimPrefix(r.Content, "./"), "!")
}

func (c *checkUp) overlap(broad, r *settings.Rule) Finding {
	sameFile, here := broad.File == r.File, []string{broad.Text}
	switch {
	case broad == r || Strictness(broad.List) < Strictness(r.List):
	case broad.List != r.List:
		// The sandbox stands in for the prompt of a bare ask rule.
		waived := broad.List == scenario.Ask && broad.Form == rule.WholeTool && c.Sources.Setting("sandbox", "enabled").True()
		if command, denies := outrankedBy(c.Policy, r); slices.Contains(denies, broad) {
			return Finding{Note: note("outranks", broad.Text, command), Severity: Warning, Related: broad}
		}
		if !waived && c.covers(broad, r) {
			return Finding{Note: Note{"advice.shadowed." + string(broad.List), here}, Severity: Warning, Related: broad}
		}
	// What a teammate's copy lacks makes nothing needless, so only the local file looks at others.
	case !sameFile && (r.File.Scope != scenario.Local || !ascii.Listed("project user", string(broad.File.Scope))):
	case !c.covers(broad, r):
	case !sameFile:
		return Finding{Note: Note{"advice.covered.elsewhere", here}, Related: broad}
	case broad.Span.Start > r.Span.Start && c.covers(r, broad):
	case r.List == scenario.Allow && broad.ApprovesAnyCode() && !r.ApprovesAnyCode():
		return Finding{Note: Note{"advice.covered.outsideAuto", here}, Related: broad}
	default:
		return Finding{Note: Note{"advice.covered", here}, Related: broad, Tidy: dispensable(broad, r)}
	}
	return Finding{}
}

// dispensable reports whether a covered rule can go whatever other files say. They could hold an
// exception to a relative path, and a domain also opens the sandbox's network. Beside a bare `Bash`, a
// command's own rule still decides whether it may run in the background.
func dispensable(broad, r *settings.Rule) bool {
	folder, whole := strings.CutSuffix(broad.Content, "/**")
	return r.List == scenario.Allow && (isCommandRule(broad) || r.Form == rule.WholeTool ||
		isPathRule(r) && whole && strings.HasPrefix(folder, "//") && !strings.ContainsAny(folder, `*?[\`))
}
