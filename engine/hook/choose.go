package hook

import (
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Session is what hooks see of a Claude Code session, and what is known of their outcomes.
type Session struct {
	Disk   *disk.Disk
	Mode   scenario.Mode
	Client scenario.Client
	Env    []string
	// Agent names the agent that makes the call, if any.
	Agent      string
	InSubagent bool
	// SwitchedOff names the setting that keeps a handler from running.
	SwitchedOff map[*settings.Handler]string
	Stated      []scenario.HookOutcome
	Outcomes    Outcomes
	// Condition evaluates a handler's `if` against the call.
	Condition func(text string) bool
}

// Consult reports on each of an event's handlers, and lists the runs that are still missing.
func (s *Session) Consult(handlers []*settings.Handler, event Event, call scenario.Call) (reports []*Report, needs []Run) {
	chosen := map[identity]*Report{}
	for _, h := range handlers {
		if h.Event == string(event) {
			report := &Report{Handler: h}
			reports = append(reports, report)
			s.choose(report, call, chosen)
		}
	}
	stdin := ""
	for _, report := range reports {
		if h := report.Handler.JSON; report.Chosen && (h.Get("async").True() || h.Get("asyncRewake").True()) {
			report.Chosen, report.Outcome, report.Meaning = false, nil, Remark{Code: "hook.async"}
		}
		if !report.Chosen {
			continue
		}
		if stdin == "" {
			stdin = s.stdin(event, call)
		}
		report.Call, report.Stdin = call, stdin
		if run, missing := s.resolve(report); missing {
			needs = append(needs, run)
		}
	}
	return reports, needs
}

// identity is what makes two handlers the same one.
type identity struct{ kind, name, condition, plugin string }

// pluginPlaceholders keep a hook in a settings file from starting.
var pluginPlaceholders = []string{"${CLAUDE_PLUGIN_ROOT}", "${CLAUDE_PLUGIN_DATA}"}

// choose decides whether a handler runs for the call. Of duplicates, the last in the strongest file does.
func (s *Session) choose(report *Report, call scenario.Call, chosen map[identity]*Report) {
	h := report.Handler
	id := identity{h.Type, h.Name, h.JSON.Get("if").Str(), strings.Join(variables(h), " ")}
	matches, certain := Matches(h.Matcher, call.Tool)
	placeholder := slices.IndexFunc(pluginPlaceholders, func(p string) bool { return h.Type == "command" && strings.Contains(h.Name, p) })
	switch twin := chosen[id]; {
	case s.SwitchedOff[h] != "":
		report.Meaning = Remark{"hook.switchedOff", s.SwitchedOff[h]}
	case !matches:
		report.Meaning = Remark{"hook.otherTool", h.Matcher}
		if NeverMatches(h.Matcher) {
			report.Mistakes = []Remark{{"mistake.matcher", h.Matcher}}
		}
	case id.condition != "" && !s.Condition(id.condition):
		report.Meaning = Remark{"hook.conditionUnmet", id.condition}
	case placeholder >= 0 && variables(h) == nil && !report.failsClosed():
		report.Meaning = Remark{"hook.pluginOnly", pluginPlaceholders[placeholder]}
	case variables(h) != nil && h.Type == "command" && h.JSON.Get("args") == nil && strings.Contains(h.Name, "${"+optionPrefix) && !report.failsClosed():
		report.Meaning = Remark{"hook.switchedOff", "${" + optionPrefix + "…}"}
	case twin != nil && (twin.Handler.File != h.File || !certain):
		report.Meaning = Remark{Code: "hook.duplicate"}
	default:
		if twin != nil {
			*twin = Report{Handler: twin.Handler, Meaning: Remark{Code: "hook.duplicate"}}
		}
		report.Chosen, chosen[id] = true, report
		if !certain {
			report.Outcome = &Outcome{Gap: Remark{"hook.pattern", h.Matcher}}
		}
	}
}

// stated finds the outcome that the user gave, or returns -1. One for this call comes before one for every call.
func (s *Session) stated(h *settings.Handler, call scenario.Call) int {
	if at := slices.IndexFunc(s.Stated, func(o scenario.HookOutcome) bool { return o.Hook == h.Name && o.Call != nil && o.Covers(call) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(s.Stated, func(o scenario.HookOutcome) bool { return o.Hook == h.Name && o.Call == nil })
}

// resolve finds the handler's outcome, or returns the run that would give it.
func (s *Session) resolve(report *Report) (run Run, missing bool) {
	h := report.Handler
	switch report.StatedAt = s.stated(h, report.Call); {
	case report.StatedAt >= 0:
		o := s.Stated[report.StatedAt]
		report.ForEveryCall = o.Call == nil
		report.Stated, report.Outcome = true, &Outcome{Exit: o.Exit, Stdout: o.Stdout, Stderr: o.Stderr}
	case report.Outcome != nil:
	case h.Type != "command":
		report.Outcome = &Outcome{Gap: Remark{"hook.notShell", h.Type}}
	case h.JSON.Get("shell").Str() == "powershell":
		report.Outcome = &Outcome{Gap: Remark{"hook.notShell", "powershell"}}
	default:
		run = s.run(h, report.Stdin)
		outcome, done := s.Outcomes[run.Key]
		if !done {
			report.Effect, report.Meaning = scenario.Unknown, Remark{Code: "hook.pending"}
			return run, true
		}
		report.Outcome = &outcome
	}
	report.read()
	return Run{}, false
}
