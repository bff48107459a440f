package survey

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// The keys whose change need not show in any call's verdict. A bar parts two spellings of one key.
const (
	// locks restrict when they are on, and leaves when they are false.
	locks = `permissions.disableBypassPermissionsMode permissions.disableAutoMode|disableAutoMode permissions.blockReadsOutsideWorkingDirectories
		permissions.blockWritesOutsideWorkingDirectories permissions.denyInsteadOfPrompting allowManagedHooksOnly allowManagedMcpServersOnly
		allowManagedPermissionRulesOnly strictPluginOnlyCustomization disableSkillShellExecution disableSideloadFlags disableRemoteControl
		disableClaudeAiConnectors disableCommandPluginSources disableWorkflows disableArtifact isolatePeerMachines forceRemoteSettingsRefresh
		forceLoginMethod forceLoginOrgUUID autoMode.classifyAllShell env.CLAUDE_CODE_SUBPROCESS_ENV_SCRUB env.CLAUDE_CODE_SAFE_MODE
		sandbox.enabled sandbox.failIfUnavailable sandbox.allowManagedExcludedCommandsOnly sandbox.filesystem.allowManagedReadPathsOnly
		sandbox.network.allowManagedDomainsOnly sandbox.network.strictAllowlist`
	leaves = `useAutoModeDuringPlan sandbox.allowUnsandboxedCommands`
	// licences loosen when they are on.
	licences = `enableAllProjectMcpServers skipDangerousModePermissionPrompt skipAutoPermissionPrompt skipWebFetchPreflight allowAllClaudeAiMcps
		remoteControlAtStartup autoUploadSessions channelsEnabled permissions.webFetchAllowRulesSkipAsk env.OTEL_LOG_USER_PROMPTS
		env.CLAUDE_CODE_USE_POWERSHELL_TOOL
		sandbox.filesystem.disabled sandbox.enableWeakerNestedSandbox sandbox.enableWeakerNetworkIsolation sandbox.allowAppleEvents
		sandbox.allowNestedUserNamespaces sandbox.network.allowAllUnixSockets sandbox.network.allowLocalBinding sandbox.credentials.allowPlaintextInject`
	// grants loosen with each entry, and bars restrict with each.
	grants = `enabledMcpjsonServers httpHookAllowedEnvVars autoMode.allow autoMode.environment sandbox.excludedCommands
		sandbox.filesystem.allowRead sandbox.filesystem.allowWrite sandbox.network.allowedDomains sandbox.network.allowUnixSockets
		sandbox.network.allowMachLookup sandbox.network.httpProxyPort sandbox.network.socksProxyPort`
	bars = `deniedMcpServers disabledMcpjsonServers blockedMarketplaces autoMode.soft_deny autoMode.hard_deny sandbox.filesystem.denyRead
		sandbox.filesystem.denyWrite sandbox.network.deniedDomains sandbox.credentials.files sandbox.credentials.envVars`
	// allowlists restrict by being there, and then loosen with each entry.
	allowlists = `allowedMcpServers allowedHttpHookUrls strictKnownMarketplaces|allowedMarketplaces allowedChannelPlugins`
)

func (s *side) value(key string) (value *jsontree.Value) {
	for spelling := range strings.SplitSeq(key, "|") {
		value = cmp.Or(value, s.Sources.Setting(strings.Split(spelling, ".")...))
	}
	return value
}

func (s *side) isOn(key string) bool {
	value := s.value(key)
	return value.Kind() > jsontree.Null && !value.False() && value.Text != "0" && value.Text != "false"
}

// entries merges a list over all files.
func (s *side) entries(key string) (entries []string) {
	for _, source := range s.Sources {
		for spelling := range strings.SplitSeq(key, "|") {
			value := source.Setting(strings.Split(spelling, ".")...)
			if value != nil && value.Text != "" {
				entries = append(entries, value.Text)
			}
			for _, entry := range value.List() {
				entries = append(entries, strings.NewReplacer("\x00", ", ").Replace(canonical(entry)))
			}
		}
	}
	if entries == nil && strings.HasPrefix(key, "autoMode.") {
		return []string{"$defaults"} // a list of one's own replaces the built-in one
	}
	return entries
}

func (d *differ) compareSwitches() {
	// A sandbox's details mean nothing unless both sides have one.
	counts := func(key string) bool {
		return !strings.HasPrefix(key, "sandbox.") || key == "sandbox.enabled" || d.before.isOn("sandbox.enabled") && d.after.isOn("sandbox.enabled")
	}
	flipped := func(keys string, restricts func(*side, string) bool) {
		for key := range strings.FieldsSeq(keys) {
			if was, is := restricts(d.before, key), restricts(d.after, key); was != is && counts(key) {
				name, _, _ := strings.Cut(key, "|")
				if value := d.after.value(key); value != nil {
					d.record(choose(was, Loosened, Tightened), say("key.set", name, value.Compact()))
				} else {
					d.record(choose(was, Loosened, Tightened), say("key.unset", name))
				}
			}
		}
	}
	flipped(locks, (*side).isOn)
	flipped(leaves, func(s *side, key string) bool { return s.value(key).False() })
	flipped(licences, func(s *side, key string) bool { return !s.isOn(key) })
	flipped(allowlists, func(s *side, key string) bool { return s.value(key).Kind() == jsontree.Array })
	for key := range strings.FieldsSeq(grants + " " + bars + " " + allowlists) {
		if counts(key) && (!fits(allowlists, key) || d.before.isOn(key) && d.after.isOn(key)) {
			was, is := d.before.entries(key), d.after.entries(key)
			d.compareLists(key, fits(bars, key), lacking(is, was, equal), lacking(was, is, equal))
		}
	}
	was, is := d.before.folders(), d.after.folders()
	within := func(folder, other string) bool { return disk.Within(d.after.Disk.Abs(other), d.after.Disk.Abs(folder)) }
	d.compareLists("additionalDirectories", false, lacking(is, was, within), lacking(was, is, within))
}

func equal(a, b string) bool { return a == b }

func (s *side) folders() []string {
	return slices.Concat([]string{"."}, s.Sources.Directories(), s.Scenario.AddDirs)
}

// lacking returns the entries that none of the others stands for.
func lacking(entries, others []string, standsFor func(entry, other string) bool) []string {
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return standsFor(entry, other) })
	})
}

func (d *differ) compareLists(key string, restricts bool, added, removed []string) {
	key, _, _ = strings.Cut(key, "|")
	if len(added) > 0 {
		d.record(choose(restricts, Tightened, Loosened), say("key.gains", key, strings.Join(added, ", ")))
	}
	if len(removed) > 0 {
		d.record(choose(restricts, Loosened, Tightened), say("key.loses", key, strings.Join(removed, ", ")))
	}
}

// laxity orders the modes by how much they let run. No mode at all is Manual.
func laxity(mode scenario.Mode) int {
	order := []scenario.Mode{scenario.DontAsk, scenario.Plan, scenario.Default, scenario.AcceptEdits, scenario.Auto, scenario.Bypass}
	return slices.Index(order, cmp.Or(mode, scenario.Default))
}

// askedMode returns the mode that the files ask for, or "". It counts even where this release ignores it, since
// the same text is honoured in other files and by earlier releases.
func (s *side) askedMode() scenario.Mode {
	mode, known := scenario.ParseMode(s.value("permissions.defaultMode").Str())
	if !known || s.Sources.Disables(mode) {
		return ""
	}
	return mode
}

func (d *differ) compareStart() {
	was, is := d.before.askedMode(), d.after.askedMode()
	hasAuto := func(s *side) bool { return !s.Sources.Disables(scenario.Auto) }
	switch by := laxity(is) - laxity(was); {
	case was == is:
	case is == "" && hasAuto(d.after) && laxity(was) <= laxity(scenario.Default):
		d.record(Loosened, say("mode.builtIn", string(was)))
	case is == "":
		d.record(choose(by > 0, Loosened, Neutral), say(choose(hasAuto(d.after), "mode.builtIn", "mode.unset"), string(was)))
	case by > 0 && d.after.InMode("").Mode != is && laxity(is) >= laxity(scenario.Auto):
		d.record(Loosened, say("mode.ignored", string(is)))
	default:
		d.record(choose(by > 0, Loosened, Tightened), say("mode.set", string(is)))
	}
}

// compareFiles reports a file that stops loading, whatever it held.
func (d *differ) compareFiles() {
	broken := func(s *settings.Source) bool {
		return s != nil && (!s.Loaded || slices.ContainsFunc(s.Problems, func(p settings.Problem) bool { return p.Cost == settings.CostStart }))
	}
	for _, source := range d.after.Sources {
		old := d.before.Sources.In(source.Scope)
		unreadable := slices.ContainsFunc(source.Problems, func(p settings.Problem) bool { return p.Cost == settings.CostUnknown })
		if broken(source) && old != nil && !broken(old) || unreadable && (old == nil || old.Text != source.Text) {
			d.record(Loosened, say("file.broken", source.Path))
		} else if !broken(source) && broken(old) {
			d.record(Neutral, say("file.mended", source.Path))
		}
	}
}
