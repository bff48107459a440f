package settings

import (
	"slices"
	"strconv"

	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
)

// Setting returns the value at a path of keys from the strongest file that has one.
func (all Sources) Setting(keys ...string) *jsontree.Value {
	for _, source := range all {
		if value := source.Setting(keys...); value != nil {
			return value
		}
	}
	return nil
}

// List returns the strings at a path of keys, merged across all files.
func (all Sources) List(keys ...string) []string {
	var merged []string
	for _, source := range all {
		merged = append(merged, source.Setting(keys...).Strings()...)
	}
	return merged
}

// Managed returns a top-level setting from the managed files.
func (all Sources) Managed(key string) *jsontree.Value {
	for _, source := range all {
		if value := source.Setting(key); value != nil && source.Level == scenario.Managed {
			return value
		}
	}
	return nil
}

// Enforces reports whether any file turns a switch in "permissions" on. No other can turn it off.
func (all Sources) Enforces(key string) bool {
	return slices.ContainsFunc(all, func(s *Source) bool { return s.Setting("permissions", key).True() })
}

// From returns the sources of some levels.
func (all Sources) From(levels ...scenario.Scope) Sources {
	return slices.DeleteFunc(slices.Clone(all), func(s *Source) bool { return !slices.Contains(levels, s.Level) })
}

// Personal returns the sources that cannot have come with the repository.
func (all Sources) Personal() Sources {
	return slices.DeleteFunc(slices.Clone(all), func(s *Source) bool { return s.inRepository })
}

// Directories returns the additionalDirectories that count, as written.
func (all Sources) Directories() []string {
	var directories []string
	for _, source := range all {
		if !source.Untrusted {
			directories = append(directories, source.Setting("permissions", "additionalDirectories").Strings()...)
		}
	}
	return directories
}

// OnlyFromPlugins reports whether managed settings let one kind of extension, such as "skills" or
// "hooks", come only from plugins and from themselves.
func (all Sources) OnlyFromPlugins(kind string) bool {
	kinds := all.Managed("strictPluginOnlyCustomization")
	return kinds.True() || slices.Contains(kinds.Strings(), kind)
}

// Handlers returns every hook handler, and for each that is switched off, the setting that does it.
func (all Sources) Handlers() (handlers []*Handler, switchedOff map[*Handler]string) {
	for _, source := range all {
		if source.unread || len(source.Handlers) == 0 {
			continue
		}
		if handlers = append(handlers, source.Handlers...); switchedOff == nil {
			switchedOff = map[*Handler]string{}
		}
		for _, h := range source.Handlers {
			if switchedOff[h] = all.HooksOffBy(source.File); h.Type == "http" && !all.allowsHookURL(h.Name) {
				switchedOff[h] = allowedHookURLs
			} else if source.Origin != nil && source.Origin.FailsBy != "" {
				switchedOff[h] = source.Origin.FailsBy
			}
		}
	}
	return handlers, switchedOff
}

const allowedHookURLs = "allowedHttpHookUrls"

func (all Sources) allowsHookURL(url string) bool {
	return all.Setting(allowedHookURLs) == nil || slices.ContainsFunc(all.List(allowedHookURLs), func(pattern string) bool {
		return (&rule.Rule{Content: pattern}).MatchesText(url)
	})
}

// HooksOffBy names the setting that keeps a file's hooks from running, or returns "".
func (all Sources) HooksOffBy(f *File) string {
	switch {
	case all.Managed("disableAllHooks").True():
		return "disableAllHooks"
	case f.Level == scenario.Managed:
		return ""
	case all.disablesHooks():
		return "disableAllHooks"
	case all.SwitchesOn(SimpleMode):
		return SimpleMode
	case all.SwitchesOn(SafeMode):
		return SafeMode
	case all.Managed("allowManagedHooksOnly").True():
		return "allowManagedHooksOnly"
	case all.OnlyFromPlugins("hooks") && (f.Origin == nil || !f.Origin.Installed):
		return "strictPluginOnlyCustomization"
	}
	return ""
}

// disablesHooks reads disableAllHooks, which the project's file can turn on, but not off again.
func (all Sources) disablesHooks() bool {
	for _, source := range all {
		if value := source.Setting("disableAllHooks"); value.True() || value != nil && source.Level != scenario.Project {
			return value.True()
		}
	}
	return false
}

// Env returns the settings' environment as NAME=value pairs; a later pair overrides an earlier one.
func (all Sources) Env() []string {
	var pairs []string
	for _, source := range slices.Backward(all) {
		for _, member := range source.Setting("env").Members() {
			value := member.Value.Text
			if member.Value.Kind() == jsontree.Number {
				value = strconv.FormatFloat(member.Value.Float(), 'f', -1, 64)
			}
			pairs = append(pairs, member.Key+"="+value)
		}
	}
	return pairs
}
