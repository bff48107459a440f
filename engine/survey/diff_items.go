package survey

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/advise"
	"permplay/engine/extension"
	"permplay/engine/hook"
	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// is reports whether two items are the same thing, perhaps changed. A hook goes by its command, and by
// the skill, agent or plugin that it belongs to.
func (item Item) is(other Item) bool {
	owner := func(i Item) string { return choose(i.File.Origin != nil, i.Path, "") }
	return item.Kind == other.Kind && item.Name == other.Name && (item.Kind != Hook || item.Detail == other.Detail && owner(item) == owner(other))
}

func (item Item) equals(other Item) bool {
	return item.is(other) && item.setting == other.setting && item.code == other.code
}

// isEmpty reports whether an item's scripts hold at most a line that names an interpreter.
func (item Item) isEmpty() bool {
	return strings.TrimSpace(item.code) == strings.TrimSpace(shebang(item.code)) && len(strings.Fields(item.code)) <= 2
}

func (item Item) isOneCommand() bool { return len(shell.Parse(item.Detail, "").Commands) == 1 }

// compareItems goes through what needs no tool call. The grants of skills and agents are compared by their calls.
func (d *differ) compareItems() {
	note := func(direction Direction, code string, item *Item) {
		repeated := slices.ContainsFunc(d.Changes, func(c Change) bool { return c.Item != nil && c.Item.is(*item) })
		if (item.Kind == Skill || item.Kind == Agent) && direction == Loosened {
			direction = Neutral
			repeated = repeated || slices.ContainsFunc(d.Changes, func(c Change) bool { return slices.Contains(c.Args, item.Name) })
		}
		if !repeated {
			d.Changes = append(d.Changes, Change{Note: say("item." + code), Direction: direction, Item: item})
		}
	}
	for _, item := range d.after.items {
		at := slices.IndexFunc(d.before.items, item.is)
		harmless := item.Kind == Hook && !item.Acts
		switch {
		case slices.ContainsFunc(d.before.items, item.equals):
		case at < 0 && harmless:
			note(Tightened, "added", &item)
		case at < 0:
			note(Loosened, "added", &item)
		case d.before.items[at].setting != item.setting:
			note(Loosened, "changed", &item)
		case item.isEmpty():
			note(choose(d.before.items[at].restricts, Loosened, Tightened), "scriptGone", &item)
		case d.hardens(d.before.items[at], item):
			note(Tightened, "script", &item)
		default:
			note(Loosened, "scriptUnsure", &item)
		}
	}
	for _, item := range d.before.items {
		kept := slices.DeleteFunc(slices.Clone(d.after.items), func(other Item) bool { return !item.is(other) })
		switch {
		case len(kept) == 0 && item.Guard && slices.ContainsFunc(d.after.items, func(other Item) bool {
			return other.Name == item.Name && d.hardens(item, other) && item.coveredBy([]Item{other})
		}):
		case len(kept) == 0:
			// A plugin whose files are lacking may have held a guard.
			note(choose(item.restricts || item.Kind == Plugin && item.Acts, Loosened, Tightened), "removed", &item)
		case item.restricts && !item.coveredBy(kept):
			note(Loosened, "narrowed", &item)
		}
	}
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// hardens reports whether a guard's code can only block more than it did, and was seen to. A script where there was
// none is a new guard.
func (d *differ) hardens(was, is Item) bool {
	isNew := was.Detail == is.Detail && was.isEmpty() && is.isOneCommand()
	if !is.Guard || !isNew && (d.proves == nil || !d.proves(was, is)) {
		return false
	}
	stops := say("tightened.hookStops", hook.Label(is.handler))
	return slices.ContainsFunc(d.Changes, func(c Change) bool { return c.Code == stops.Code && slices.Equal(c.Args, stops.Args) })
}

// coveredBy reports whether some hooks meet every call that this one does, and have as long to answer.
func (item Item) coveredBy(others []Item) bool {
	const ample = 5 // seconds; a hook that times out blocks nothing
	timeout := func(i Item) float64 { return min(cmp.Or(i.handler.JSON.Get("timeout").Float(), ample), ample) }
	names := append(tool.Current(), "mcp__server__tool")
	for name := range strings.SplitSeq(item.handler.Matcher, "|") {
		names = append(names, strings.ReplaceAll(name, ".*", "any"))
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		met, _ := hook.Matches(item.handler.Matcher, name)
		return met && !slices.ContainsFunc(others, func(other Item) bool {
			meets, certain := hook.Matches(other.handler.Matcher, name)
			condition := other.handler.JSON.Get("if").Str()
			return (meets && certain || other.handler.Matcher == item.handler.Matcher) && (condition == "" || condition == item.handler.JSON.Get("if").Str()) &&
				timeout(other) >= timeout(item)
		})
	})
}

// compareSkills tries what each skill's own rules and hooks bear on, while it is in use.
func (d *differ) compareSkills() {
	for _, skill := range d.after.Extensions.Skills() {
		was, old := d.before.Policy, d.before.Extensions.Skill(skill.Name)
		var sources []*settings.Source
		if old != nil && old.Source != nil {
			was, sources = during(was, skill.Name, ""), append(sources, old.Source)
			if old.HiddenBy != "" && skill.HiddenBy == "" && skill.Grants {
				d.record(Loosened, say("loosened.skillShown", skill.Name))
			}
		}
		if skill.Source != nil {
			sources = append(sources, skill.Source)
		}
		if len(sources) == 0 || len(sources) == 2 && sources[0].Text == sources[1].Text {
			continue
		}
		is := during(d.after.Policy, skill.Name, "")
		var calls callSet
		for _, source := range sources {
			calls.add(skillCalls(is, source).samples...)
			for _, r := range source.Rules {
				calls.addCalls(advise.Witnesses(is, r)...)
			}
		}
		for _, sample := range calls.samples {
			d.compare(sample, []scenario.Mode{scenario.Default}, was, is, say("loosened.skill", skill.Name))
		}
	}
}

// compareAgents looks at each agent's mode, tools and hooks.
func (d *differ) compareAgents(samples []advise.Sample) {
	for _, agent := range d.after.Extensions.Agents() {
		old := cmp.Or(d.before.Extensions.Agent(agent.Name), &extension.Agent{})
		if laxity(agent.Mode) > laxity(old.Mode) {
			d.record(Loosened, say("loosened.agentMode", agent.Name, string(cmp.Or(agent.Mode, scenario.Default))))
		}
		names := tool.Current()
		for _, entry := range slices.Concat(agent.Tools, old.Disallowed) {
			if name := rule.Parse(entry).Tool; tool.IsMCP(name) {
				names = append(names, name)
			}
		}
		if gained := slices.DeleteFunc(names, func(name string) bool { return old.Has(name) || !agent.Has(name) }); len(gained) > 0 {
			d.record(Loosened, say("loosened.agentTools", agent.Name, strings.Join(gained, ", ")))
		}
		if agent.Source.Handlers != nil && agent.Mode == old.Mode {
			was, is := during(d.before.Policy, "", agent.Name), during(d.after.Policy, "", agent.Name)
			for _, sample := range samples {
				d.compare(sample, []scenario.Mode{scenario.Default}, was, is, say("loosened.agent", agent.Name))
			}
		}
	}
}
