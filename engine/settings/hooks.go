package settings

import (
	"slices"
	"strings"

	"permplay/engine/jsontree"
)

// HelperKeys name a program that Claude Code starts by itself.
const HelperKeys = `statusLine.command subagentStatusLine.command fileSuggestion.command apiKeyHelper awsAuthRefresh awsCredentialExport
	gcpAuthRefresh otelHeadersHelper proxyAuthHelper processWrapper policyHelper.path sandbox.ripgrep.command sandbox.bwrapPath sandbox.socatPath`

var guardEventNames = strings.Fields(guardEvents)

func isGuardEvent(name string) bool { return slices.Contains(guardEventNames, name) }

// IsEvent reports whether Claude Code has a hook event of that name.
func IsEvent(name string) bool { return hooksShape.keys[name] != nil }

// checkHooks looks for hooks in the wrong place. Any fault in a guarding hook loses all the hooks
// beside it, which shows only in a managed file, since any other is lost whole.
func (v validator) checkHooks() {
	v.findStrayHooks(v.Root, 0, false)
	hooks := v.Root.Get("hooks")
	if slices.ContainsFunc(hooks.List(), func(item *jsontree.Value) bool { return item.Kind() == jsontree.Object }) {
		v.report(v.cost, "problem.hooksList", opening(hooks))
	}
	for _, member := range hooks.Members() {
		if !IsEvent(member.Key) {
			v.report(CostEntry, "problem.unknownEvent", member.KeySpan, member.Key)
		}
	}
	if hooks.Kind() != jsontree.Object {
		return
	}
	problems := len(v.Problems)
	v.findStrayHooks(hooks, 0, false)
	changed := func(event string) bool { return hooks.Get(event) != v.Setting("hooks", event) }
	if v.Loaded && (len(v.Problems) > problems || slices.ContainsFunc(guardEventNames, changed)) {
		v.report(CostNothing, "problem.hooksLost", opening(hooks))
		v.kept = without(v.kept, "hooks")
	}
}

// strayDepth is how deep Claude Code looks for hooks that stand in the wrong place.
const strayDepth = 4

// freeNames are the settings in which the user chooses the keys, so that none is taken for a hook.
var freeNames = strings.Fields("env mcpServers enabledPlugins skillOverrides extraKnownMarketplaces pluginConfigs")

// findStrayHooks looks for what may be a guarding hook that would never run: Claude Code would
// rather drop the file. A group of handlers is in order only where filed is true: under an event.
func (v validator) findStrayHooks(value *jsontree.Value, depth int, filed bool) {
	if value.Kind() < jsontree.Array || depth > strayDepth {
		return
	}
	for _, item := range value.List() {
		v.findStrayHooks(item, depth+1, filed)
	}
	isHooks := depth == 0 && value != v.Root
	for _, member := range value.Members() {
		switch key, inner := member.Key, member.Value; {
		case value == v.Root && (key == "hooks" || slices.Contains(freeNames, key)):
		case !isHooks && isGuardEvent(key) && !isEmpty(inner):
			v.report(v.cost, "problem.strayEvent", member.KeySpan, key)
		case key == "hooks" && !filed && (len(inner.List()) > 0 || inner.Get("type") != nil):
			v.report(v.cost, "problem.strayHooks", member.KeySpan)
		default:
			v.findStrayHooks(inner, depth+1, filed || IsEvent(key) || isHooks && inner.Kind() == jsontree.Array)
		}
	}
}

func isEmpty(value *jsontree.Value) bool {
	return value.Kind() == jsontree.Null || value.Kind() == jsontree.Array && len(value.List()) == 0
}

// readHooks gathers the handlers that take part in decisions.
func (f *File) readHooks() {
	for _, event := range []string{"PreToolUse", "PermissionRequest"} {
		for _, group := range f.Setting("hooks", event).List() {
			for _, entry := range group.Get("hooks").List() {
				f.Handlers = append(f.Handlers, f.Handler(event, group.Get("matcher"), entry))
			}
		}
	}
}

// Handler reads one entry of an event's hooks. The matcher may be nil.
func (f *File) Handler(event string, matcher, entry *jsontree.Value) *Handler {
	h := &Handler{Event: event, Type: entry.Get("type").Str(), JSON: entry, File: f}
	if matcher != nil {
		h.Matcher, h.MatcherSpan = matcher.Str(), matcher.Span
	}
	h.Name = strings.Join(append([]string{entry.Get(handlerNameKeys[h.Type]).Str()}, entry.Get("args").Strings()...), " ")
	return h
}

// handlerNameKeys gives, for each type of hook, the key that says what it runs.
var handlerNameKeys = map[string]string{
	"command": "command", "http": "url", "prompt": "prompt", "agent": "prompt", "mcp_tool": "tool",
}
