package setup

import (
	"os"

	"permplay/engine"
	"permplay/engine/extension"
	"permplay/engine/internal/disk"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// machineFiles lets the engine's own search for extensions run over the machine. Each file that it reads
// goes into the scenario, where the same search finds it again.
type machineFiles struct{ *Found }

func (f machineFiles) Text(file string) (string, bool) {
	f.supplyIfPresent(file)
	return disk.New(f.Scenario).Text(file)
}

func (f machineFiles) Names(folder string) (names []string) {
	entries, _ := os.ReadDir(f.onMachine(folder))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (f machineFiles) MayExist(file string) bool { return !f.Supply(file) }

func (f *Found) supplyIfPresent(file string) {
	if info, err := os.Stat(f.onMachine(file)); err == nil && info.Mode().IsRegular() {
		f.Supply(file)
	}
}

// addOtherSettings adds the files that can take the place of the user's or the managed settings.
func (f *Found) addOtherSettings() {
	sources := settings.Load(f.Scenario, f.disk, nil)
	helper := sources.Managed("policyHelper").Get("path").Str()
	for _, file := range []string{sources.MovedUserFile(), settings.WindowsPolicy, f.disk.Config + engine.RemoteSettings, helper} {
		if file != "" {
			f.supplyIfPresent(f.disk.Abs(file))
		}
	}
}

// addExtensions adds the plugins' hooks, and the agents and skills that the scenario names.
func (f *Found) addExtensions(sources settings.Sources) {
	found := extension.Find(f.Scenario, sources, machineFiles{f})
	for _, name := range []string{found.MainAgent(), f.Scenario.Subagent} {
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
	for name := range skills {
		found.Skill(name)
	}
}
