package engine

import (
	"slices"
	"strings"

	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// sandbox is what the settings say of the sandbox.
type sandbox struct {
	enabled, autoAllow bool
	// escapable is true when a call may ask to run outside the sandbox.
	escapable bool
	excluded  []rule.Rule
	// writable and unwritable hold absolute paths, beside the working folders.
	writable, unwritable []string
	// limits says what a command in the sandbox still cannot reach.
	limits []Step
}

func (p *Policy) loadSandbox() sandbox {
	sources := p.Sources
	if !sources.Setting("sandbox", "enabled").True() || !p.platformHasSandbox() {
		return sandbox{}
	}
	// A repository's files can lock the sandbox, but cannot open a lock that the user's files close.
	const escape = "allowUnsandboxedCommands"
	s := sandbox{
		enabled:    true,
		autoAllow:  sources.Setting("sandbox", "autoAllowBashIfSandboxed").True() && !sources.SwitchesOn(settings.ScrubMode),
		escapable:  !sources.Setting("sandbox", escape).False() && !sources.Personal().Setting("sandbox", escape).False(),
		writable:   p.sandboxPaths("allowWrite"),
		unwritable: p.sandboxPaths("denyWrite"),
	}
	if sources.Managed("sandbox").Get("allowManagedExcludedCommandsOnly").True() {
		sources = sources.From(scenario.Managed)
	} else if sources.From(scenario.Managed, scenario.Flag).Setting("sandbox", escape).False() {
		sources = sources.Personal()
	}
	for _, pattern := range sources.List("sandbox", "excludedCommands") {
		s.excluded = append(s.excluded, rule.Parse(rule.Format(tool.Bash, pattern)))
	}
	s.limits = p.sandboxLimits(s)
	return s
}

// platformHasSandbox reads enabledPlatforms, which only managed settings can set.
func (p *Policy) platformHasSandbox() bool {
	platforms, own := p.Sources.Managed("sandbox").Get("enabledPlatforms"), "linux"
	if p.Disk.MacOS() {
		own = "macos"
	}
	return platforms == nil || slices.Contains(platforms.Strings(), own)
}

// sandboxPaths resolves one of the lists in sandbox.filesystem.
func (p *Policy) sandboxPaths(list string) (paths []string) {
	for _, source := range p.Sources {
		for _, written := range source.Setting("sandbox", "filesystem", list).Strings() {
			paths = append(paths, p.Disk.From(source.Anchor(p.Disk), strings.TrimSuffix(written, "/**")))
		}
	}
	return paths
}

// sandboxLetsWrite reports whether the sandbox opens a path outside the working folders to commands.
// That spares the path a prompt, even for a command that leaves the sandbox.
func (p *Policy) sandboxLetsWrite(file string) bool {
	if !p.sandbox.enabled {
		return false
	}
	holds := func(folder string) bool { return p.holds(folder, file) }
	always := []string{"/tmp/claude", p.switches.temporary, p.Disk.Home + "/.npm/_logs"}
	return (slices.ContainsFunc(p.sandbox.writable, holds) || slices.ContainsFunc(always, holds)) && !slices.ContainsFunc(p.sandbox.unwritable, holds)
}

// sandboxLimits follows the documentation: permission rules feed the sandbox's own lists.
func (p *Policy) sandboxLimits(s sandbox) (limits []Step) {
	say := func(reason, otherwise Reason, lists ...[]string) {
		if items := slices.Compact(slices.Concat(lists...)); len(items) > 0 {
			limits = append(limits, Step{Reason: reason, Args: []string{strings.Join(items, ", ")}})
		} else if otherwise != "" {
			limits = append(limits, Step{Reason: otherwise})
		}
	}
	if !p.Sources.Personal().Setting("sandbox", "filesystem", "disabled").True() {
		var credentials []string
		for _, source := range p.Sources {
			for _, file := range source.Setting("sandbox", "credentials", "files").List() {
				credentials = append(credentials, file.Get("path").Str())
			}
		}
		say(SandboxLimitsWrites, "", []string{p.Disk.Cwd}, p.Sources.Directories(), p.Scenario.AddDirs, s.writable, ruleContents(p.Sources, scenario.Allow, tool.Edit))
		say(SandboxKeepsFiles, "", s.unwritable, ruleContents(p.Sources, scenario.Deny, tool.Edit))
		say(SandboxHidesFiles, SandboxHidesNothing, p.sandboxPaths("denyRead"), credentials, ruleContents(p.Sources, scenario.Deny, tool.Read))
	}
	allowing := p.Sources
	if allowing.Managed("sandbox").Get("network").Get("allowManagedDomainsOnly").True() {
		allowing = allowing.From(scenario.Managed)
	}
	say(SandboxLimitsHosts, SandboxAllowsNoHost, allowing.List("sandbox", "network", "allowedDomains"), ruleContents(allowing, scenario.Allow, tool.WebFetch))
	say(SandboxBlocksHosts, "", p.Sources.List("sandbox", "network", "deniedDomains"), ruleContents(p.Sources, scenario.Deny, tool.WebFetch))
	return limits
}

// ruleContents lists the paths or hosts in one tool's rules of a list.
func ruleContents(sources settings.Sources, list scenario.Decision, name string) (contents []string) {
	for _, source := range sources {
		for _, r := range source.Rules {
			if r.List == list && r.Tool == name && r.Form != rule.WholeTool && source.Counts(r) {
				contents = append(contents, strings.TrimPrefix(r.Content, "domain:"))
			}
		}
	}
	return contents
}
