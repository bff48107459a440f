package engine

import (
	"slices"
	"strings"

	"permplay/engine/hook"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// doubt is a part of the set-up that could change verdicts, and that the engine cannot see into.
type doubt struct {
	reason Reason
	name   string
	reach  settings.Reach
}

// RemoteSettings is where, in the user's folder, Claude Code keeps a copy of server-managed settings.
const RemoteSettings = "/remote-settings.json"

func (p *Policy) findDoubts() (doubts []doubt) {
	for _, d := range p.Sources.Doubts() {
		doubts = append(doubts, doubt{DoubtKey, d.Key, d.Reach})
	}
	if len(p.Extensions.Unseen) > 0 && !p.Sources.Managed("disableAllHooks").True() {
		doubts = append(doubts, doubt{DoubtPlugins, strings.Join(p.Extensions.Unseen, ", "), settings.EveryCall})
	}
	for _, name := range p.actors.unseen {
		doubts = append(doubts, doubt{DoubtActor, name, settings.EveryCall})
	}
	if len(p.Scenario.Files) > 0 {
		// Whether the copy counts depends on how the user is signed in.
		if text, exists := p.Disk.Text(p.Disk.Config + RemoteSettings); exists && strings.Contains(text, `"`) {
			doubts = append(doubts, doubt{DoubtRemoteSettings, p.Disk.Config + RemoteSettings, settings.EveryCall})
		}
	}
	if p.Sources.Setting("wslInheritsWindowsSettings").True() && !p.Disk.Windows && p.Sources.In(settings.WindowsPolicy) == nil {
		doubts = append(doubts, doubt{DoubtKey, "wslInheritsWindowsSettings", settings.EveryCall})
	}
	return doubts
}

// noteDoubts names each doubt that reaches the call.
func (t *trial) noteDoubts() {
	for _, d := range t.doubts {
		// A plugin's hook cannot make a call run against a deny rule.
		if t.isReached(d.reach) && (d.reason != DoubtPlugins || t.strongest < ruleDenied) {
			t.doubt(d.reason, d.name)
		}
	}
}

func (t *trial) isReached(reach settings.Reach) bool {
	hooked := func(test func(*settings.File) bool) bool {
		return slices.ContainsFunc(t.Hooks, func(r *hook.Report) bool { return r.Chosen && test(r.Handler.File) })
	}
	switch reach {
	case settings.WhileClassifying:
		return t.classifies()
	case settings.PlanWrites:
		return t.Policy.Mode == scenario.Plan && t.tool.Class == tool.Edits
	case settings.HookedCalls:
		return hooked(func(*settings.File) bool { return true })
	case settings.PluginCalls:
		return hooked(func(f *settings.File) bool { return f.Origin != nil && f.Origin.Installed })
	case settings.MCPCalls:
		return t.tool.Class == tool.MCP
	case settings.FetchCalls:
		return t.tool.Class == tool.Fetches
	case settings.MessageCalls:
		return t.tool.Name == "SendMessage"
	}
	return true
}

func (t *trial) doubt(reason Reason, name string) {
	step := t.add(noted, StageSetup, reason, span.Span{}, name)
	step.Assumed, step.Part = true, WholeCall
}
