package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// NearMiss is a rule that looks as if it should match a call. Its Note says why it does not.
type NearMiss struct {
	Note
	Rule *settings.Rule
	// Meant holds the rules that would match, if the rule is at fault.
	Meant []string
	// Fix has no edits if there is nothing to offer.
	Fix Fix
}

// maxMisses bounds the near misses of one call, and maxParts the parts of a line that are searched.
const maxMisses, maxParts = 3, 8

// maxSubject bounds the command or path that is held against every rule.
const maxSubject = 4000

type search struct {
	mender
	result *engine.Result
	rules  []*settings.Rule
	misses []NearMiss
	// paths holds, in lower case, all the text that the call's paths are made of.
	paths string
}

// NearMisses returns the rules that nearly gave the call another verdict, the likeliest first: allow
// rules for what nothing approves, and deny and ask rules that are stricter than the verdict.
func NearMisses(p *engine.Policy, result *engine.Result) []NearMiss {
	s := &search{mender: newMender(p), result: result, rules: Live(p)}
	if Verdict(result) == scenario.Unknown || len(result.Call.Subject()) > maxSubject {
		return nil
	}
	s.paths = strings.ToLower(result.Call.Subject() + " " + p.Disk.Cwd + " " + p.Disk.Home)
	s.inIdleRules()
	s.inRuleTexts()
	if result.Call.Tool == tool.Bash {
		s.inCommands()
	}
	return s.misses
}

// wants reports whether a match of the rule would have mattered to a part of the call.
func (s *search) wants(r *settings.Rule, part int) bool {
	if len(s.misses) == maxMisses || matched(s.result, r) {
		return false
	}
	for _, miss := range s.misses {
		if miss.Rule.File == r.File && (miss.Rule.Span == r.Span || miss.Rule.Text == r.Text) {
			return false
		}
	}
	if r.List != scenario.Allow {
		return Strictness(r.List) > Strictness(Verdict(s.result))
	}
	if cause := s.result.Steps[s.result.Cause]; cause.Rule != nil || cause.Effect != scenario.Ask {
		return false
	}
	return slices.ContainsFunc(s.result.Steps, func(step engine.Step) bool {
		return lacksRule(step) && (step.Part == part || part == engine.WholeCall)
	})
}

// lacksRule reports whether a step is a prompt that an allow rule would spare.
func lacksRule(step engine.Step) bool {
	return step.Effect == scenario.Ask && (step.Stage == engine.StageAllow || step.Reason == engine.NoEditRule || step.Reason == engine.OutsideFolders)
}

// eachMatch calls found for each of the rules that matches the call when nothing else counts.
func (s *search) eachMatch(rules []*settings.Rule, call scenario.Call, found func(r *settings.Rule, part int)) {
	for _, list := range settings.Lists() {
		var listed []*settings.Rule
		for _, r := range rules {
			if r.List == list && !r.Skipped {
				listed = append(listed, r)
			}
		}
		if listed == nil {
			continue
		}
		for _, step := range s.Only(listed...).Decide(call, nil).Steps {
			if step.Rule != nil {
				found(step.Rule, step.Part)
			}
		}
	}
}

// inIdleRules looks among the rules that are sound, but whose file does not count.
func (s *search) inIdleRules() {
	for _, source := range s.Sources {
		idle, code := slices.DeleteFunc(slices.Clone(source.Rules), source.Counts), "miss.untrusted"
		switch {
		case !source.Loaded:
			idle, code = looseRules(source.File), "miss.notLoaded"
		case len(source.Problems) > 0 && source.Setting("permissions") == nil:
			idle, code = looseRules(source.File), "miss.noWrapper"
		case source.Overruled:
			code = "miss.overruled"
		}
		s.eachMatch(idle, s.result.Call, func(r *settings.Rule, part int) {
			if s.wants(r, part) {
				s.misses = append(s.misses, NearMiss{Note: note(code), Rule: r, Fix: repairOf(source)})
			}
		})
	}
}

// looseRules picks the rules out of a file that need not be JSON: any quoted text after a list's name.
func looseRules(file *settings.File) []*settings.Rule {
	var rules []*settings.Rule
	place, at := settings.Rule{File: file}, 0
	for _, text := range strings.FieldsFunc(file.Text, func(c rune) bool { return strings.ContainsRune("\"\u201c\u201d", c) }) {
		start := at + strings.Index(file.Text[at:], text)
		if at = start + len(text); ascii.Listed("allow ask deny", text) {
			place.List = scenario.Decision(text)
		} else if place.List != "" {
			place.Span = span.Span{Start: start, End: at}
			rules = append(rules, respelled(&place, text))
		}
	}
	return rules
}

// inRuleTexts tries the call against what each rule may have been meant to say.
func (s *search) inRuleTexts() {
	var candidates []*settings.Rule
	origins := map[*settings.Rule]NearMiss{}
	for _, source := range s.Sources {
		for _, r := range source.Rules {
			if !r.Skipped && !source.Counts(r) || !s.wants(r, engine.WholeCall) {
				continue
			}
			for _, guess := range s.guesses(r) {
				for _, text := range slices.Concat(guess.meant, guess.unsaid) {
					candidate := respelled(r, text)
					candidates, origins[candidate] = append(candidates, candidate), NearMiss{Note: guess.Note, Rule: r, Meant: guess.meant}
				}
			}
		}
	}
	s.eachMatch(candidates, s.result.Call, func(candidate *settings.Rule, part int) {
		if miss := origins[candidate]; s.wants(miss.Rule, part) {
			if miss.Meant = s.offered(miss); miss.Meant != nil && editable(s.Policy, miss.Rule.File.Scope) {
				miss.Fix = repairing(miss.Rule, miss.Meant...)
			}
			s.misses = append(s.misses, miss)
		}
	})
}

// guesses returns the rule's slip or, if it has none, the common ways to expect too much of it.
func (s *search) guesses(r *settings.Rule) []slip {
	call := s.result.Call
	if sure := s.mend(r); sure.Code != "" {
		return []slip{sure}
	}
	also := func(code, content string) slip { return slipped(code, r.Text, rule.Format(r.Tool, content)) }
	switch {
	case isCommandRule(r) && call.Tool == tool.Bash:
		return commandGuesses(r, call.Subject())
	case call.Tool == tool.PowerShell && (r.Tool == tool.Bash || isPowerShellRule(r)):
		return powerShellGuesses(r, call.Subject())
	case isPathRule(r) && !isException(r):
		return s.pathGuesses(r)
	case r.Tool == tool.WebFetch && r.Form != rule.WholeTool:
		if apex, found := strings.CutPrefix(r.Content, "domain:*."); found {
			return []slip{also("apex", "domain:"+apex)}
		}
		return []slip{also("subdomain", "domain:*."+strings.TrimPrefix(r.Content, "domain:"))}
	case r.Content == "" && pathTool(r.Tool) != "" && pathTool(r.Tool) == pathTool(call.Tool):
		return []slip{slipped("otherTool", r.Text, call.Tool).about(r.Tool, call.Tool)}
	case r.IsMCP() && nearest(r.Tool, []string{call.Tool, "mcp__" + tool.Server(call.Tool)}) != "":
		return []slip{slipped("otherTool", r.Text, call.Tool).about(r.Tool, call.Tool)}
	}
	return nil
}

func commandGuesses(r *settings.Rule, command string) []slip {
	text, wildcard := stem(r)
	var guesses []slip
	if strings.Contains(text, ":*") {
		guesses = append(guesses, colonInMiddle(r))
	}
	switch {
	case r.Form == rule.Prefix && strings.Contains(text, "*"):
		guesses = append(guesses, literalStar(r))
	case !strings.Contains(command, text):
	case r.Form == rule.Exact:
		guesses = append(guesses, slipped("exact", rule.Format(r.Tool, text+" *")))
	case wildcard != "*":
		guesses = append(guesses, slipped("wordEnd", rule.Format(r.Tool, text+"*")).about(text))
	}
	return guesses
}

func (s *search) pathGuesses(r *settings.Rule) []slip {
	pattern := strings.TrimPrefix(r.Content, "./")
	name := strings.TrimLeft(pattern, "~/*")
	if !strings.Contains(s.paths, strings.ToLower(name[:strings.IndexAny(name+"/", `/*?[\`)])) {
		return nil // the call does not mention the pattern's first name
	}
	as := func(code, content string) slip { return slipped(code, r.Text, rule.Format(r.Tool, content)) }
	var guesses []slip
	if family := pathTool(s.result.Call.Tool); family != "" && family != r.Tool {
		guesses = append(guesses, slipped("otherPathTool"+r.Tool, r.Text, family+r.Text[len(r.Tool):]))
	}
	if folder, name, found := strings.Cut(pattern, "/*"); found && !strings.HasPrefix(name, "*") {
		guesses = append(guesses, as("oneLevel", folder+"/**/*"+name))
	}
	switch {
	case strings.HasPrefix(pattern, "//"), strings.HasPrefix(pattern, "~/"):
		return guesses
	case strings.HasPrefix(pattern, "/"):
		return append(guesses, as("singleSlash", "/"+pattern), as("singleSlash", "."+pattern))
	}
	pattern = "**/" + strings.TrimPrefix(pattern, "**/")
	return append(guesses, as("topLevel", pattern), as("insideProject", "//"+pattern))
}
