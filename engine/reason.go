package engine

// Reason is the code of a step, and the key of its wording in the catalogues. The obstacles of
// package shell and the dangers of package guard bring their own codes.
type Reason string

// Before any rule.
const (
	WillNotStart      Reason = "setup.willNotStart"
	PastLimits        Reason = "setup.pastLimits"
	CommandPastLimits Reason = "setup.commandPastLimits"
	BadInput          Reason = "setup.badInput"
	NotModelled       Reason = "setup.notModelled"
	SkillUnseen       Reason = "setup.skillUnseen"
	SkillHidden       Reason = "setup.skillHidden"
	AgentLacksTool    Reason = "setup.agentLacksTool"
	ToolSwitchedOff   Reason = "setup.toolSwitchedOff"
	NotPlanning       Reason = "setup.notPlanning"
	StaysInFolder     Reason = "setup.staysInFolder"
	RetiredTool       Reason = "assume.retiredTool"
	OnlyDocumented    Reason = "assume.documented"
	AssumesTrust      Reason = "assume.trust"
	AssumesFolder     Reason = "assume.folder"
	AssumesSandbox    Reason = "assume.sandbox"
	WindowsDocumented Reason = "assume.windows"
)

// What could change the verdict, and is out of the engine's sight.
const (
	DoubtKey            Reason = "doubt.key"
	DoubtPlugins        Reason = "doubt.plugins"
	DoubtActor          Reason = "doubt.actor"
	DoubtHelper         Reason = "doubt.helper"
	DoubtRemoteSettings Reason = "doubt.remoteSettings"
)

// Hooks.
const (
	HookSilent          Reason = "hooks.silent"
	HookDenies          Reason = "hooks.denies"
	HookAsks            Reason = "hooks.asks"
	HookAllows          Reason = "hooks.allows"
	HookAllowsInPlan    Reason = "hooks.allowsInPlan"
	HookOnlyRestricts   Reason = "hooks.onlyRestricts"
	HookRewrites        Reason = "hooks.rewrites"
	HookBreaksInput     Reason = "hooks.breaksInput"
	PromptHookOverruled Reason = "hooks.promptOverruled"
	HookUnknown         Reason = "hooks.unknown"
	PromptHookAllows    Reason = "hooks.promptAllows"
	PromptHookDenies    Reason = "hooks.promptDenies"
)

// A rule matched. Its list says to what effect.
const (
	ToolRemoved       Reason = "rule.toolRemoved"
	ToolAsks          Reason = "rule.toolAsks"
	ToolAllowed       Reason = "rule.toolAllowed"
	RuleMatches       Reason = "rule.matches"
	LineMatches       Reason = "rule.lineMatches"
	LineAllowed       Reason = "rule.lineAllowed"
	ParameterMatches  Reason = "rule.parameter"
	PathMatches       Reason = "rule.path"
	LinkTargetMatches Reason = "rule.linkTarget"
	DomainMatches     Reason = "rule.domain"
	DenyOutranked     Reason = "rule.denyOutranked"
	ScriptRuleIgnored Reason = "rule.scriptIgnored"
	AgentRefused      Reason = "rule.agentRefused"
	ShellRuleIgnored  Reason = "rule.shellIgnored"
	SkillRuleIgnored  Reason = "rule.skillIgnored"
	BroadRuleIgnored  Reason = "rule.broadIgnored"
)

// Guards.
const (
	ProtectedPath          Reason = "guard.protected"
	ProtectionLifted       Reason = "guard.lifted"
	SettingsFile           Reason = "guard.settingsFile"
	OddName                Reason = "guard.oddName"
	Sealed                 Reason = "guard.sealed"
	WritesLink             Reason = "guard.writesLink"
	LinkLoops              Reason = "guard.linkLoops"
	Fenced                 Reason = "guard.fenced"
	FencedCommand          Reason = "guard.fencedCommand"
	NeedsUser              Reason = "guard.needsUser"
	DeniedInScript         Reason = "guard.criticalInScript"
	Garbled                Reason = "guard.garbled"
	OutsideFolders         Reason = "guard.outside"
	LinkLeadsOutside       Reason = "guard.linkOutside"
	UnreadablePath         Reason = "guard.unreadablePath"
	UnreadableOperands     Reason = "guard.unreadableOperands"
	ClimbingPath           Reason = "guard.climbingPath"
	WriteAfterFolderChange Reason = "guard.writeAfterCd"
	ReadAfterFolderChange  Reason = "guard.readAfterCd"
	ManyFolderChanges      Reason = "guard.manyCds"
	GitAfterFolderChange   Reason = "guard.gitAfterCd"
	GitAfterPlanting       Reason = "guard.gitAfterPlanting"
	Background             Reason = "guard.background"
	NotPlain               Reason = "guard.notPlain"
)

// Approval without a rule, and the lack of it.
const (
	ReadOnly            Reason = "allow.readOnly"
	ReadInside          Reason = "allow.readInside"
	EditAccepted        Reason = "allow.editAccepted"
	OwnFile             Reason = "allow.ownFile"
	PlainSkill          Reason = "allow.plainSkill"
	SkillGrants         Reason = "allow.skillGrants"
	Reviewed            Reason = "allow.reviewed"
	FreeTool            Reason = "allow.freeTool"
	Unblockable         Reason = "allow.unblockable"
	PreapprovedDomain   Reason = "allow.preapprovedDomain"
	OnlyAssigns         Reason = "allow.onlyAssigns"
	EveryPartApproved   Reason = "allow.everyPart"
	NoRule              Reason = "allow.noRule"
	NoPartRule          Reason = "allow.noPartRule"
	NotReadOnlyWith     Reason = "allow.notReadOnlyWith"
	NoEditRule          Reason = "allow.noEditRule"
	NoDomainRule        Reason = "allow.noDomainRule"
	SandboxAllows       Reason = "sandbox.allows"
	SandboxWritable     Reason = "sandbox.writable"
	SandboxLimitsWrites Reason = "sandbox.limitsWrites"
	SandboxKeepsFiles   Reason = "sandbox.keepsFiles"
	SandboxHidesFiles   Reason = "sandbox.hidesFiles"
	SandboxHidesNothing Reason = "sandbox.hidesNothing"
	SandboxLimitsHosts  Reason = "sandbox.limitsHosts"
	SandboxAllowsNoHost Reason = "sandbox.allowsNoHost"
	SandboxBlocksHosts  Reason = "sandbox.blocksHosts"
	SandboxEscaped      Reason = "sandbox.escaped"
	SandboxExcludes     Reason = "sandbox.excludes"
	SandboxStillPrompts Reason = "sandbox.stillPrompts"
	SandboxCannotVouch  Reason = "sandbox.cannotVouch"
)

// Modes.
const (
	BypassAllows      Reason = "modes.bypass"
	DontAskDenies     Reason = "modes.dontAsk"
	PromptRefused     Reason = "modes.promptRefused"
	PlanHolds         Reason = "modes.plan"
	ModeAllowsReads   Reason = "modes.reads"
	ClassifierDecides Reason = "modes.classifier"
	PromptCountsDown  Reason = "modes.countdown"
	ClassifierSkipped Reason = "modes.classifierSkipped"
)
