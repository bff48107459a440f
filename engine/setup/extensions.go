package setup

import (
	"slices"

	"permplay/engine"
	"permplay/engine/extension"
	"permplay/engine/internal/disk"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// hostFiles lets the engine's own search for extensions run over the Host. Each file that it reads
// goes into the scenario, where the same search finds it again.
type hostFiles struct {
	*Found
	// kind is what is being looked for.
	kind Kind
}

func (f *hostFiles) Text(file string) (string, bool) {
	f.supplyIfPresent(f.kind, file)
	if text, known := f.Scenario.Files[file]; known {
		return text, true
	}
	return disk.New(f.Scenario).Text(file)
}

func (f *hostFiles) Names(folder string) []string { return f.names(folder) }

func (f *hostFiles) MayExist(file string) bool {
	f.supply(f.kind, file)
	return !slices.Contains(f.Scenario.Absent, file)
}

// names lists what is worth a look in a folder of the scenario.
func (f *Found) names(folder string) []string {
	names, _ := f.System.Host.Names(f.onMachine(folder))
	return slices.DeleteFunc(slices.Clone(names), isVendored)
}

func (f *Found) supplyIfPresent(kind Kind, file string) {
	if mode, err := f.System.Host.Stat(f.onMachine(file)); err == nil && mode.IsRegular() {
		f.supply(kind, file)
	}
}

// addOtherSettings adds the files that can take the place of the user's or the managed settings.
func (f *Found) addOtherSettings() {
	sources := settings.Load(f.Scenario, f.disk, nil)
	helper := sources.Managed("policyHelper").Get("path").Str()
	for _, file := range []string{sources.MovedUserFile(), settings.WindowsPolicy, f.disk.Config + engine.RemoteSettings, helper} {
		if file != "" {
			f.supplyIfPresent(SettingsFile, f.disk.Abs(file))
		}
	}
}

// addExtensions adds the plugins' hooks, and the agents and skills that the scenario names.
func (f *Found) addExtensions(sources settings.Sources) {
	files := &hostFiles{f, PluginFile}
	found := extension.Find(f.Scenario, sources, files)
	agents := []string{found.MainAgent(), f.Scenario.Subagent}
	files.kind = AgentFile
	for _, name := range agents {
		if name != "" {
			found.Agent(name)
		}
	}
	skills := map[string]bool{f.Scenario.Skill: true}
	for _, call := range f.Scenario.Calls {
		if call.Tool == tool.Skill {
			skills[call.Subject()] = true
		}
	}
	delete(skills, "")
	files.kind = SkillFile
	for name := range skills {
		found.Skill(name)
	}
}
