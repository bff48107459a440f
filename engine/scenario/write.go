package scenario

import (
	"maps"
	"slices"

	"permplay/engine/jsontree"
)

// JSON returns the scenario's JSON form, without the keys that hold their default.
func (s *Scenario) JSON() *jsontree.Value {
	root := jsontree.NewObject().
		Set("settings", s.settingsJSON()).
		Set("client", optionalString(string(s.Client))).
		Set("mode", optionalString(string(s.Mode))).
		Set("allowedTools", optionalStrings(s.AllowedTools)).
		Set("disallowedTools", optionalStrings(s.DisallowedTools)).
		Set("addDirs", optionalStrings(s.AddDirs)).
		Set("allowBypass", optionalTrue(s.AllowBypass)).
		Set("skill", optionalString(s.Skill)).
		Set("subagent", optionalString(s.Subagent)).
		Set("alwaysAsk", optionalStrings(s.AlwaysAsk)).
		Set("home", optionalString(s.Home)).
		Set("cwd", optionalString(s.Cwd)).
		Set("configDir", optionalString(s.ConfigDir)).
		Set("flagFile", optionalString(s.FlagFile)).
		Set("localFile", optionalString(s.LocalFile))
	if s.GitRoot != nil {
		root.SetString("gitRoot", *s.GitRoot)
	}
	if s.Trusted != nil {
		root.Set("trusted", jsontree.NewBool(*s.Trusted))
	}
	if s.GitClean != nil {
		root.Set("gitClean", jsontree.NewBool(*s.GitClean))
	}
	root.Set("localTracked", optionalTrue(s.LocalTracked)).
		Set("gitBranch", optionalString(s.GitBranch)).
		Set("variables", optionalStrings(s.Variables)).
		Set("files", optionalTexts(s.Files)).
		Set("symlinks", optionalTexts(s.Symlinks)).
		Set("absent", optionalStrings(s.Absent)).
		Set("filesComplete", optionalTrue(s.FilesComplete)).
		Set("hookOutcomes", s.hookOutcomesJSON())
	calls := jsontree.NewArray()
	for _, call := range s.Calls {
		calls.Add(call.JSON())
	}
	return jsontree.NewObject(append(root.Set("calls", calls).Members(), s.Extra...)...)
}

// WithoutCalls is JSON less the key "calls", as a baseline holds it.
func (s *Scenario) WithoutCalls() *jsontree.Value {
	return jsontree.NewObject(replaced(s.JSON().Members(), "calls", nil)...)
}

// FromBaseline is the inverse of WithoutCalls.
func FromBaseline(v *jsontree.Value) (*Scenario, error) {
	return FromJSON(jsontree.NewObject(slices.Clone(v.Members())...).Set("calls", jsontree.NewArray()))
}

// JSON returns the call's JSON form.
func (c Call) JSON() *jsontree.Value {
	own := jsontree.NewObject().SetString("tool", c.Tool).Set("input", c.Input).Set("expect", optionalString(string(c.Expect)))
	return jsontree.NewObject(append(own.Members(), c.Extra...)...)
}

// settingsJSON writes a file as an object where printing that object gives back the exact text.
func (s *Scenario) settingsJSON() *jsontree.Value {
	if len(s.Settings) == 0 {
		return nil
	}
	files := jsontree.NewObject()
	for _, scope := range Scopes() {
		text, present := s.Settings[scope]
		if !present {
			continue
		}
		value, err := jsontree.Parse(text)
		if err != nil || value.Kind() != jsontree.Object || !isIndentable(value) || value.Indented()+"\n" != text {
			value = jsontree.NewString(text)
		}
		files.Set(string(scope), value)
	}
	return files
}

func (s *Scenario) hookOutcomesJSON() *jsontree.Value {
	if len(s.HookOutcomes) == 0 {
		return nil
	}
	list := jsontree.NewArray()
	for _, o := range s.HookOutcomes {
		own := jsontree.NewObject().SetString("hook", o.Hook).Set("exit", jsontree.NewInt(o.Exit)).
			Set("stdout", optionalString(o.Stdout)).Set("stderr", optionalString(o.Stderr))
		if o.Call != nil {
			own.Set("call", o.Call.JSON())
		}
		list.Add(jsontree.NewObject(append(own.Members(), o.Extra.Members()...)...))
	}
	return list
}

func optionalString(text string) *jsontree.Value {
	if text == "" {
		return nil
	}
	return jsontree.NewString(text)
}

func optionalTrue(b bool) *jsontree.Value {
	if !b {
		return nil
	}
	return jsontree.NewBool(true)
}

func optionalStrings(texts []string) *jsontree.Value {
	if len(texts) == 0 {
		return nil
	}
	return jsontree.NewStrings(texts)
}

func optionalTexts(texts map[string]string) *jsontree.Value {
	if len(texts) == 0 {
		return nil
	}
	var members []jsontree.Member
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		members = append(members, jsontree.Member{Key: key, Value: jsontree.NewString(texts[key])})
	}
	return jsontree.NewObject(members...)
}
