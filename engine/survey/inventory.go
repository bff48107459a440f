package survey

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/internal/ascii"
	"permplay/engine/internal/order"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// Kind is a sort of Item.
type Kind string

// The kinds.
const (
	Hook        Kind = "hook"
	Helper      Kind = "helper"
	Redirect    Kind = "redirect"
	Injection   Kind = "injection"
	Credential  Kind = "credential"
	Server      Kind = "server"
	Plugin      Kind = "plugin"
	Marketplace Kind = "marketplace"
	Skill       Kind = "skill"
	Agent       Kind = "agent"
	// Link is a symlink or a submodule that leads from the set-up to files that were not read.
	Link Kind = "link"
)

// Trust says when something that comes with the repository takes effect. It is empty for the user's own.
// This follows the documentation.
type Trust string

// The answers.
const (
	// Regardless is at once under `claude -p`, or where only a parent folder is trusted.
	Regardless Trust = "regardless"
	Waits      Trust = "waits"
	// Approval is after a question in a terminal, and at once under `claude -p`.
	Approval Trust = "approval"
)

// Item is something that runs, or changes a session, without a tool call of its own.
type Item struct {
	Kind Kind
	// Name is its event, key, variable or name, and Detail its command, address or grants.
	Name, Detail string
	// Path is the file that declares it. File and Span are set if that is read as settings.
	Path string
	File *settings.File
	Span span.Span
	// Acts is true if it runs code, or sends data somewhere, and nobody is asked.
	Acts bool
	// Guard is true for a hook that was simulated on every call that it met, and is there to hold calls back.
	Guard bool
	// Gap says why a hook that takes part in decisions could not be simulated.
	Gap   hook.Remark
	Trust Trust

	// setting holds all that it is given, in a form that layout does not change, and code its scripts.
	setting, code string
	// handler is set for a hook, and texts holds its command and then each of its scripts.
	handler *settings.Handler
	texts   []string
	// restricts is true for a hook that holds calls back, or may.
	restricts bool
}

// HookType returns a hook's type, such as "command" or "http", and "" for any other item.
func (item Item) HookType() string { return cmp.Or(item.handler, &settings.Handler{}).Type }

type inventory struct {
	*engine.Policy
	judge   *judge
	scripts *scripts
	items   []Item
}

// takeInventory lists a set-up's items, those that act first. The judge tells what it has seen the hooks do.
func takeInventory(p *engine.Policy, j *judge) []Item {
	v := &inventory{Policy: p, judge: j, scripts: newScripts(p)}
	for _, source := range p.Sources {
		trust := v.trustOf(source)
		v.addHooks(source, trust)
		v.addHelpers(source, trust)
		v.addVariables(source, trust)
		v.addPlugins(source, trust)
		v.addServers(source.Path, source.Setting("managedMcpServers"), "")
	}
	v.addExtensions()
	order.Stable(v.items, func(a, b Item) int { return rank(b.Acts) - rank(a.Acts) })
	return v.items
}

// Unasked counts what runs code or redirects traffic with no tool call, less the hooks that it takes a survey to judge.
func Unasked(p *engine.Policy) int {
	return len(slices.DeleteFunc(takeInventory(p, &judge{}), func(item Item) bool { return !item.Acts || decides(item.Name) }))
}

func rank(b bool) int { return choose(b, 1, 0) }

func (v *inventory) trustOf(source *settings.Source) Trust {
	if settings.NeedsTrust(v.Scenario, v.Disk, source.Level) {
		return Regardless
	}
	return ""
}

// add files an item under a source. It is given a value there, which may name scripts.
func (v *inventory) add(item Item, source *settings.Source, value *jsontree.Value) {
	if source != nil {
		item.Path, item.File, item.Span = source.Path, source.File, value.Span
	}
	item.setting = cmp.Or(item.setting, canonical(value), item.Detail)
	if item.Acts && item.Kind != Hook {
		item.code = v.scripts.behind(item.Detail)
	}
	v.items = append(v.items, item)
}

// blockingEvents can refuse something, beside the two that take part in decisions.
const blockingEvents = "PreSkillShellCommand UserPromptSubmit UserPromptExpansion ConfigChange"

// What a hook's code may do in a branch that no call took shows in these signs, which bars part.
const (
	refusals  = `exit 2|exit(2|deny|"ask|block`
	approvals = `allow"|allow'|allow\"|approve"|approve'|approve\"`
)

// shows counts some signs in an item's command and scripts.
func (item Item) shows(signs string) (count int) {
	for sign := range strings.SplitSeq(signs, "|") {
		count += strings.Count(item.Detail+item.code, sign)
	}
	return count
}

func decides(event string) bool {
	return event == string(hook.PreToolUse) || event == string(hook.PermissionRequest)
}

func (v *inventory) addHooks(source *settings.Source, trust Trust) {
	if v.Sources.HooksOffBy(source.File) != "" {
		return
	}
	for _, event := range source.Setting("hooks").Members() {
		for _, group := range event.Value.List() {
			for _, entry := range group.Get("hooks").List() {
				if settings.IsEvent(event.Key) {
					v.addHook(source, source.Handler(event.Key, group.Get("matcher"), entry), trust)
				}
			}
		}
	}
}

func (v *inventory) addHook(source *settings.Source, h *settings.Handler, trust Trust) {
	item := Item{Kind: Hook, Name: h.Event, Detail: h.Name, Trust: trust, handler: h, texts: v.scripts.texts(h.Name)}
	item.code = strings.Join(item.texts[1:], "")
	item.setting = canonical(h.JSON, "statusMessage", "timeout", "if")
	for _, pair := range slices.Sorted(slices.Values(v.Sources.Env())) {
		if name, _, _ := strings.Cut(pair, "="); slices.Contains(wordsOf(h.Name+" "+item.code), name) {
			item.setting += pair // it may be the switch that turns a guard off
		}
	}
	for _, stated := range v.Scenario.HookOutcomes {
		if stated.Hook == h.Name && stated.Exit != 0 && stated.Exit != 2 {
			item.code = "" // such as a script that is not executable
		}
	}
	byModel := h.Type == "prompt" || h.Type == "agent"
	refuses := item.shows(refusals) > 0
	item.restricts = decides(h.Event) || ascii.Listed(blockingEvents, h.Event) && (refuses || item.code == "")
	if seen := v.judge.conduct[h.Name]; seen != nil && decides(h.Event) {
		if item.Gap = seen.gap; seen.gap.Code == "" {
			item.restricts = seen.restricts || seen.rewrites || refuses
			item.Guard = item.restricts && !seen.rewrites && item.shows(approvals) == 0 && !v.scripts.reachOut(h.Name)
		}
	}
	item.Acts = !byModel && !item.Guard
	v.add(item, source, h.JSON)
}

func (v *inventory) addHelpers(source *settings.Source, trust Trust) {
	for key := range strings.FieldsSeq(settings.HelperKeys) {
		value, name := source.Setting(strings.Split(key, ".")...), strings.TrimSuffix(strings.TrimSuffix(key, ".command"), ".path")
		switch {
		case value.Str() == "", name == "policyHelper" && source.Level != scenario.Managed:
		case (strings.HasSuffix(name, "Line") || name == "fileSuggestion") && v.Sources.HooksOffBy(source.File) == "disableAllHooks":
		default:
			v.add(Item{Kind: Helper, Name: name, Detail: value.Text, Acts: true, Trust: trust}, source, value)
		}
	}
}

func (v *inventory) addVariables(source *settings.Source, trust Trust) {
	for _, variable := range source.Setting("env").Members() {
		switch kind := kindOfVariable(variable.Key, variable.Value.Text); kind {
		case "":
		case Credential:
			v.add(Item{Kind: kind, Name: variable.Key, Trust: trust}, source, variable.Value)
		default:
			v.add(Item{Kind: kind, Name: variable.Key, Detail: variable.Value.Text, Acts: true, Trust: trust}, source, variable.Value)
		}
	}
}

// canonical prints a value with its keys in order, less some at the top.
func canonical(value *jsontree.Value, except ...string) string {
	var parts []string
	for _, member := range value.Members() {
		if !slices.Contains(except, member.Key) {
			parts = append(parts, member.Key+":"+canonical(member.Value))
		}
	}
	slices.Sort(parts)
	for _, item := range value.List() {
		parts = append(parts, canonical(item))
	}
	if parts == nil && value != nil {
		return value.Text
	}
	return "(" + strings.Join(parts, "\x00") + ")"
}
