package view

import (
	"path"
	"strconv"

	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// drawSuppositions draws a button for each likely answer to what a hook asked about, and the scenario does not say.
func (v Renderer) drawSuppositions(gap hook.Remark) HTML {
	// A list is added to the scenario's own.
	suppose := func(key string, value *jsontree.Value, label string, args ...string) HTML {
		return Action("suppose", "button small").Attr("name", key).Attr("value", value.Compact()).Of(v.Phrase("suppose."+label, args...))
	}
	subject := jsontree.NewStrings([]string{gap.Subject})
	switch gap.Code {
	case "gap.unsetVariable":
		return suppose("variables", subject, "unset", wording.Clip(gap.Subject, wording.QuoteLength))
	case "gap.missingFile":
		return suppose("absent", subject, "absent", wording.Clip(path.Base(gap.Subject), wording.QuoteLength))
	case "gap.gitBranch":
		return suppose("gitBranch", jsontree.NewString("main"), "branch", "main") +
			suppose("gitBranch", jsontree.NewString("feature/login"), "branch", "feature/login")
	case "gap.gitClean":
		return suppose("gitClean", jsontree.NewBool(true), "clean") + suppose("gitClean", jsontree.NewBool(false), "changed")
	}
	return ""
}

// drawStating draws the form with which the user says what a hook does.
func (v Renderer) drawStating(report *hook.Report, key string) HTML {
	if v.posed || !report.Stated && report.Effect != scenario.Unknown {
		return ""
	}
	var stated hook.Outcome
	if report.Stated && report.Outcome != nil {
		stated = *report.Outcome
	}
	choices := []HTML{Tag("span", "").Of(v.Phrase("hookCard.suppose"))}
	for _, branch := range branches(hook.Event(report.Handler.Event)) {
		chosen := report.Stated && stated.Exit == branch.exit && stated.Stdout == branch.stdout
		choices = append(choices, Action("state", "button small").
			Attr("data-key", key+"."+branch.name).Attr("data-exit", strconv.Itoa(branch.exit)).Attr("data-stdout", branch.stdout).
			Attr("aria-pressed", strconv.FormatBool(chosen)).Of(v.Phrase("hookCard.branch."+branch.name)))
	}
	everyCall := Tag("input", "").Attr("type", "checkbox").Attr("name", "everyCall").Attr("data-key", key+".every").
		Flag("checked", report.ForEveryCall).Void()
	choices = append(choices, Tag("label", "tick").Of(everyCall, Tag("span", "").Of(v.Phrase("suppose.everyCall"))),
		when(report.Stated, Action("unstate", "button small quiet").Of(v.Phrase("hookCard.unstate"))))
	field := func(label string, control HTML) HTML {
		return Tag("label", "").Of(Tag("span", "").Text(label), control)
	}
	form := Tag("form", "stating").Of(
		field(v.Words.Text("hookCard.exitCode"), Tag("input", "field").Attr("name", "exit").Attr("type", "number").
			Attr("min", "0").Attr("max", "255").Flag("required", true).Attr("value", strconv.Itoa(stated.Exit)).Void()),
		field("stdout", Tag("textarea", "field").Attr("name", "stdout").Text(stated.Stdout)),
		field("stderr", Tag("textarea", "field").Attr("name", "stderr").Text(stated.Stderr)),
		Tag("button", "button small").Attr("data-key", key+".apply").Of(v.Phrase("hookCard.apply")),
	)
	call := scenario.Call{Tool: report.Call.Tool, Input: report.Call.Input}
	return Tag("div", "statement").Attr("data-hook", report.Handler.Name).Attr("data-call", call.JSON().Compact()).
		Attr("data-stated", strconv.Itoa(report.StatedAt)).Of(
		Tag("p", "offers").Of(choices...),
		Tag("details", "").Attr("data-key", key+".form").Of(Tag("summary", "").Of(v.Phrase("hookCard.state")), form))
}

// branch is a usual outcome, offered in one click.
type branch struct {
	name   string
	exit   int
	stdout string
}

func branches(event hook.Event) []branch {
	answer := func(fields string) string {
		return `{"hookSpecificOutput": {"hookEventName": "` + string(event) + `", ` + fields + "}}"
	}
	if event == hook.PermissionRequest {
		return []branch{
			{"silent", 0, ""},
			{"allow", 0, answer(`"decision": {"behavior": "allow"}`)},
			{"deny", 0, answer(`"decision": {"behavior": "deny"}`)},
		}
	}
	return []branch{
		{"silent", 0, ""},
		{"allow", 0, answer(`"permissionDecision": "allow"`)},
		{"ask", 0, answer(`"permissionDecision": "ask"`)},
		{"block", 2, ""},
	}
}
