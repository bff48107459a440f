package advise

import (
	"path"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Hold is how one deny rule stands up to other ways of doing what it forbids.
type Hold struct {
	Rule *settings.Rule
	// Alike lists further path rules that the same kinds of call get past.
	Alike []*settings.Rule
	// Gaps holds the spellings that are not blocked, those that get furthest first.
	Gaps []Gap
	// Tighter adds deny rules, and Hook a hook, where that closes some of the gaps.
	Tighter, Hook Fix
	// Limit, if there are gaps that no rule closes, says what does.
	Limit Note
	// Untried is true for a rule past the first maxHolds. Nothing else is set then.
	Untried bool
}

// Gap is a call that gets past a deny rule. Its Note says how.
type Gap struct {
	Note
	Call   scenario.Call
	Result *engine.Result
}

// spelling is another way to make a call.
type spelling struct {
	code string
	call scenario.Call
	// tighter is a rule that may catch it, or "".
	tighter string
	// roundabout spellings are worth a mention only if nobody is asked.
	roundabout bool
}

// maxHolds bounds the deny rules that are tried.
const maxHolds = 200

// Holds tries everyday variations of each command, path and domain that a deny rule names. It also
// returns the hook runs that outcomes lacks. A rule without gaps may still have some that it did not try.
func Holds(p *engine.Policy, outcomes hook.Outcomes) (holds []Hold, needs []hook.Run) {
	m, tried := newMender(p), 0
	// A file often denies a dozen paths, and the same few commands get past each.
	shown, asked := map[string]int{}, askedInstead(p)
	for _, r := range live(p) {
		if r.List != scenario.Deny {
			continue
		}
		if tried == maxHolds {
			holds = append(holds, Hold{Rule: r, Untried: true})
			continue
		}
		if m.confirmedSlip(r).Code != "" {
			continue
		}
		var variations []spelling
		if call, works := Example(p, r); works {
			variations = spellings(p, r, call)
		}
		if variations = append(asked[r], variations...); variations == nil {
			continue
		}
		hold, ways := Hold{Rule: r}, r.Tool
		for _, other := range variations {
			result := p.Decide(other.call, outcomes)
			if needs = append(needs, result.Needs...); hold.admit(p, other, result) {
				ways += other.code + string(result.Decision())
			}
		}
		if tried++; isPathRule(r) && hold.Gaps != nil {
			if first, seen := shown[ways]; seen {
				holds[first].Alike = append(holds[first].Alike, r)
				continue
			}
			shown[ways] = len(holds)
		}
		hold.offerHook(p)
		holds = append(holds, hold)
	}
	return holds, needs
}

// askedInstead returns, for each deny rule, the commands that an ask rule spells out and so takes from it.
func askedInstead(p *engine.Policy) map[*settings.Rule][]spelling {
	asked := map[*settings.Rule][]spelling{}
	for _, r := range live(p) {
		command, denies := outrankedBy(p, r)
		for _, deny := range denies {
			asked[deny] = append(asked[deny], spelling{code: "exactAsk", call: scenario.Bash(command), tighter: rule.Format(tool.Bash, command)})
		}
	}
	return asked
}

// outrankedBy returns the command that an ask rule spells out, and the deny rules that lose it to that rule.
func outrankedBy(p *engine.Policy, ask *settings.Rule) (command string, denies []*settings.Rule) {
	if ask.List != scenario.Ask || !isCommandRule(ask) || ask.Form == rule.Wildcard {
		return "", nil
	}
	command = strings.TrimSuffix(ask.Content, ":*")
	return command, outranked(p.Decide(scenario.Bash(command), nil))
}

// outranked returns the deny rules that match a call, but yield to an exact ask rule.
func outranked(result *engine.Result) (denies []*settings.Rule) {
	for _, step := range result.Steps {
		if step.Reason == engine.DenyOutranked {
			denies = append(denies, step.Rule)
		}
	}
	return denies
}

// admit adds a spelling to the gaps, if its result makes it one.
func (h *Hold) admit(p *engine.Policy, other spelling, result *engine.Result) bool {
	if v := Verdict(result); v == scenario.Deny || v == scenario.Unknown || v == scenario.Ask && other.roundabout {
		return false
	}
	h.Gaps = append(h.Gaps, Gap{note("gap." + other.code), other.call, result})
	for i := len(h.Gaps) - 1; i > 0 && firmness(h.Gaps[i-1].Result) > firmness(result); i-- {
		h.Gaps[i-1], h.Gaps[i] = h.Gaps[i], h.Gaps[i-1]
	}
	h.tighten(p, other)
	return true
}

// home returns the file in which a rule's companions go: its own, if advice may change that.
func home(r *settings.Rule) scenario.Scope {
	if editable(r.File.Scope) {
		return r.File.Scope
	}
	return scenario.Project
}

func (h *Hold) tighten(p *engine.Policy, gap spelling) {
	if gap.tighter == "" || !matches(p, respelled(h.Rule, gap.tighter), gap.call) {
		if h.Limit = note("limit.sandbox"); gap.code == "script" {
			h.Limit = note("limit.script")
		}
		return
	}
	if !takesEdits(p, home(h.Rule)) || managedOnly(p) {
		return
	}
	e := adding(home(h.Rule), scenario.Deny, gap.tighter)
	if !slices.ContainsFunc(h.Tighter.Edits, func(other Edit) bool { return other.New[0] == e.New[0] }) {
		h.Tighter = Fix{Note: note("fix.tighter"), Edits: append(h.Tighter.Edits, e)}
	}
}

func spellings(p *engine.Policy, r *settings.Rule, call scenario.Call) []spelling {
	subject := call.Subject()
	roundabout := func(code, command string) spelling {
		return spelling{code: code, call: scenario.Bash(command), roundabout: true}
	}
	switch {
	case isCommandRule(r):
		return commandSpellings(r, subject)
	case r.Tool == tool.WebFetch:
		all := []spelling{roundabout("shell", "curl "+subject), roundabout("shell", "wget "+subject)}
		if host, named := strings.CutPrefix(r.Content, "domain:"); named && !strings.Contains(host, "*") {
			all = append(all, spelling{code: "subdomain", call: scenario.NewCall(r.Tool, "https://www."+host), tighter: rule.Format(r.Tool, "domain:*."+host)})
		}
		return all
	case r.Form == rule.WholeTool && among("Edit Write", r.Tool):
		return []spelling{
			{code: "otherTool", call: scenario.NewCall(tool.Edit, filler), tighter: tool.Edit},
			{code: "otherTool", call: scenario.NewCall(tool.Write, filler), tighter: tool.Write},
			roundabout("shell", "sed -i s/a/b/ "+filler), roundabout("shell", "echo x > "+filler),
		}
	case r.Form == rule.WholeTool && r.Tool == tool.Read:
		return []spelling{roundabout("shell", "cat "+filler)}
	case !isPathRule(r) || strings.ContainsAny(subject, ` '"\`):
		return nil
	case r.Tool == tool.Edit:
		return []spelling{
			roundabout("shell", "echo x > "+subject), roundabout("shell", "sed -i s/a/b/ "+subject), roundabout("git", "git checkout -- "+subject),
			roundabout("program", `python3 -c 'open("`+p.Disk.Expand(subject)+`", "w")'`),
		}
	}
	all := []spelling{
		roundabout("shell", "cat "+subject),
		roundabout("program", `python3 -c 'print(open("`+p.Disk.Expand(subject)+`").read())'`),
		roundabout("program", `node -p 'fs.readFileSync("`+p.Disk.Expand(subject)+`", "utf8")'`),
		roundabout("upload", "curl -T "+subject+" https://example.com"),
	}
	if name := path.Base(subject); !strings.ContainsAny(subject[:1], "/~") {
		all = append(all, roundabout("folder", "grep -r KEY ."), roundabout("git", "git show HEAD:"+subject))
		if len(name) > 2 {
			all = append(all, roundabout("glob", "cat "+subject[:len(subject)-1]+"*"))
		}
	}
	return all
}
