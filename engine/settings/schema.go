package settings

import (
	"math"
	"strings"

	"permplay/engine/jsontree"
)

// These tables hold what Claude Code was recorded to accept. It ignores keys that they do not name.

var (
	anything     = &shape{}
	text         = typed("problem.wantString", jsontree.String)
	texts        = listOf(text)
	boolean      = typed("problem.wantBoolean", jsontree.Boolean)
	number       = typed("problem.wantNumber", jsontree.Number)
	anyObject    = mapOf(nil)
	policySwitch = &shape{kinds: boolean.kinds, problem: boolean.problem, quotable: true}
	// lock is a switch that restricts when it is on, and leave one that restricts when it is off.
	lock    = policySwitch.lockedTo(jsontree.NewBool(true))
	leave   = policySwitch.lockedTo(jsontree.NewBool(false))
	disable = oneOf("disable").lockedTo(jsontree.NewString("disable"))
)

// The larger shapes are functions, because a browser spends a long time optimising one vast initialiser.
var fileShape = object(fields{
	"permissions": permissionsShape(),
	"sandbox":     sandboxShape(),
	"hooks":       hooksShape,

	`$schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport claudeMd
	gcpAuthRefresh language minimumVersion model otelHeadersHelper outputStyle plansDirectory pluginTrustMessage
	prUrlTemplate processWrapper proxyAuthHelper requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`: text,

	`agentPushNotifEnabled allowAllClaudeAiMcps alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled
	autoMemoryEnabled autoScrollEnabled awaySummaryEnabled axScreenReader bashEditDiffEnabled disableAllHooks
	doneMeansMerged emojiCompletionEnabled fastMode includeCoAuthoredBy includeGitInstructions inputNeededNotifEnabled
	precomputeCompactionEnabled prefersReducedMotion promptSuggestionEnabled respectGitignore respondToBashCommands
	showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries showTurnDuration spinnerTipsEnabled
	switchModelsOnFlag syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled
	verbose voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled`: boolean,

	`allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly disableAgentView disableArtifact
	disableBundledSkills disableClaudeAiConnectors disableCommandPluginSources disableRemoteControl disableSideloadFlags
	disableSkillShellExecution disableWorkflows enforceAvailableModels fastModePerSessionOptIn forceRemoteSettingsRefresh
	isolatePeerMachines`: lock.or(jsontree.Null),

	`autoContinueAtUsageLimit autoUploadSessions channelsEnabled enableAllProjectMcpServers enableArtifact
	enableWorkflows fileCheckpointingEnabled remoteControlAtStartup skipAutoPermissionPrompt
	skipDangerousModePermissionPrompt skipWebFetchPreflight syncClaudeAiPlugins syncClaudeAiSkills useAutoModeDuringPlan
	wslInheritsWindowsSettings`: leave.or(jsontree.Null),

	`allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars
	pluginSuggestionMarketplaces`: texts,

	// A wrong value for one of these is dropped, and the file still loads.
	`additionalMarketplaces allowedMcpServers askUserQuestionTimeout autoCompactWindow bashOutputMaxChars
	browserExternalPageTools crossSessionInbound deniedMcpServers dialogExpiry disableBrowserExternalNavigation
	disableMobileSimulatorTools editorMode effortLevel footerLinksRegexes forceLoginGatewayUrl forceLoginMethod
	keybindingFlavor managedMcpServers maxEffortLevel modelPicker modelPricing modelSettings policyHelper
	preferredNotifChannel spellcheck spinnerTipsOverride sshHostAllowlist subagentStatusLine teammateMode theme
	ultracode viewMode vimInsertModeRemaps`: anything,

	"disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID":  texts.or(jsontree.String),
	"disableAutoMode disableDeepLinkRegistration":                     disable.or(jsontree.Null),
	"allowedMarketplaces blockedMarketplaces strictKnownMarketplaces": listOf(marketplaceShape).or(jsontree.Null),
	"cleanupPeriodDays skillListingMaxDescChars":                      numberIn("problem.wantCount", true, 1, math.MaxInt64),

	"desktopSessionCleanupPeriodDays": numberIn("problem.wantWhole", true, 0, math.MaxInt64),
	"feedbackSurveyRate":              numberIn("problem.wantRate", false, 0, 1),
	"skillListingBudgetFraction":      numberIn("problem.wantFraction", false, math.SmallestNonzeroFloat64, 1),
	"autoUpdatesChannel":              oneOf("latest stable rc"),
	"defaultShell":                    oneOf("bash powershell"),
	"defaultView":                     oneOf("chat transcript"),
	"feedbackDrafts":                  oneOf("notify quiet off").or(jsontree.Null),
	"parentSettingsBehavior":          oneOf("first-wins merge"),
	"totalTokensReminder":             oneOf("off infinite fixed countdown padded-countdown"),
	"tui":                             oneOf("default fullscreen"),
	"workflowSizeGuideline":           oneOf("unrestricted small medium large"),
	"strictPluginOnlyCustomization":   lock.or(jsontree.Array, jsontree.Null).forgiving(),

	"env":                    anyObject,
	"modelOverrides":         mapOf(text),
	"skillOverrides":         mapOf(oneOf("on name-only user-invocable-only off")),
	"enabledPlugins":         mapOf(&shape{kinds: boolean.or(jsontree.Array).kinds, problem: boolean.problem, each: text}),
	"extraKnownMarketplaces": mapOf(object(fields{"source": object(fields{"source": marketplaceKind}).forgiving()}).forgiving()).forgiving(),
	"pluginConfigs":          mapOf(object(fields{"options": mapOf(texts.or(jsontree.String, jsontree.Number, jsontree.Boolean))})),
	"allowedChannelPlugins":  listOf(object(fields{"marketplace! plugin!": text})),
	"sshConfigs":             listOf(object(fields{"id! name! sshHost! sshIdentityFile": text, "sshPort": number})),
	"attribution":            object(fields{"commit pr": text, "sessionUrl": boolean}).or(jsontree.Boolean),
	"autoMode":               object(fields{"allow soft_deny hard_deny environment": texts, "classifyAllShell": lock}),
	"fileSuggestion":         object(fields{"type!": oneOf("command"), "command!": text}),
	"remote":                 object(fields{"defaultEnvironmentId": text}),
	"spinnerVerbs":           object(fields{"mode!": oneOf("append replace"), "verbs!": texts}),
	"voice":                  object(fields{"enabled autoSubmit": boolean, "mode": oneOf("hold tap")}),
	"statusLine": object(fields{
		"type!": oneOf("command"), "command!": text, "padding": number, "hideVimModeIndicator": boolean, "refreshInterval": anything,
	}),
	"worktree": object(fields{"baseRef": oneOf("fresh head"), "symlinkDirectories sparsePaths": texts, "bgIsolation": anything}),
})

func permissionsShape() *shape {
	return object(fields{
		"allow ask deny":        listOf(nil), // readRules judges the entries
		"additionalDirectories": texts,
		"defaultMode":           oneOf("default acceptEdits plan auto dontAsk bypassPermissions manual").lockedTo(jsontree.NewString("default")),

		"disableAutoMode disableBypassPermissionsMode":                                                    disable,
		"blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting": lock,
		"webFetchAllowRulesSkipAsk":                                                                       leave,
	})
}

func sandboxShape() *shape {
	return object(fields{
		"enabled failIfUnavailable": policySwitch,
		`allowAppleEvents allowNestedUserNamespaces allowNewRepositories allowUnsandboxedCommands autoAllowBashIfSandboxed
	enableWeakerNestedSandbox enableWeakerNetworkIsolation`: leave,
		"allowManagedExcludedCommandsOnly":            lock,
		"bwrapPath enabledPlatforms limits socatPath": anything,
		"excludedCommands":                            texts,
		"ignoreViolations":                            mapOf(texts),
		"windows":                                     anyObject,
		"ripgrep":                                     object(fields{"command!": text, "args": texts}),
		"filesystem": object(fields{
			"allowRead allowWrite denyRead denyWrite": texts, "allowManagedReadPathsOnly disabled": boolean,
		}),
		"network": object(fields{
			"allowAllUnixSockets allowLocalBinding allowManagedDomainsOnly strictAllowlist": boolean,
			"allowUnixSockets allowedDomains deniedDomains":                                 texts,
			"httpProxyPort socksProxyPort":                                                  number,
			"tlsTerminate":                                                                  object(fields{"caCertPath caKeyPath": text}),
			"allowMachLookup": listOf(typed("problem.wantServiceName", jsontree.String).where(func(v *jsontree.Value) bool {
				return !strings.Contains(strings.TrimSuffix(v.Text, "*"), "*")
			})),
		}),
		"credentials": object(fields{
			"allowPlaintextInject": boolean,
			"files":                listOf(object(fields{"path!": text, "mode!": oneOf("deny mask")})),
			"envVars":              listOf(object(fields{"name!": text, "mode!": oneOf("deny mask")})),
			"awsPairs":             listOf(object(fields{"accessKeyIdVar! secretAccessKeyVar! sessionTokenVar": text})),
			"sigv4":                object(fields{"streaming presigned sigv4a": oneOf("deny passthrough")}),
		}),
	})
}

// marketplaceSources gives each kind of marketplace the key that says where it is.
var marketplaceSources = map[string]string{
	"github": "repo", "git": "url", "url": "url", "npm": "package", "file": "path", "directory": "path",
	"settings": "name", "hostPattern": "hostPattern", "pathPattern": "pathPattern", "skills-dir": "source",
}

var (
	// marketplaceKind lets other types pass, since those cost only their own marketplace.
	marketplaceKind = typed("problem.wantMarketplace").where(func(v *jsontree.Value) bool {
		return v.Kind() != jsontree.String || marketplaceSources[v.Text] != ""
	})
	marketplaceShape = typed("problem.wantMarketplace", jsontree.Object).where(func(v *jsontree.Value) bool {
		return v.Get(marketplaceSources[v.Get("source").Str()]).Kind() == jsontree.String
	})
)

const (
	// guardEvents can stop a call, so Claude Code will not load a file in which one of their hooks is wrong.
	guardEvents = "PreToolUse PermissionRequest PreSkillShellCommand"
	otherEvents = `PostToolUse PostToolUseFailure PostToolBatch PermissionDenied Notification UserPromptSubmit
	UserPromptExpansion SessionStart SessionEnd Setup Stop StopFailure Interrupt SubagentStart SubagentStop PreCompact
	PostCompact PreModelSwitch PostModelSwitch TeammateIdle TaskCreated TaskCompleted Elicitation ElicitationResult
	ConfigChange WorktreeCreate WorktreeRemove InstructionsLoaded CwdChanged FileChanged DirectoryAdded MessageDisplay`
)

var hooksShape = object(fields{guardEvents: eventShape, otherEvents: eventShape}).forgiving()

var eventShape = listOf(object(fields{"matcher": text, "hooks!": listOf(handlerShape())})).or(jsontree.Null)

func handlerShape() *shape {
	return object(fields{
		"type!":            oneOf("command http prompt agent mcp_tool"),
		"if statusMessage": text,
		"once":             boolean,
		"timeout":          numberIn("problem.wantSeconds", false, math.SmallestNonzeroFloat64, math.MaxFloat64),
	}).byType(map[string]*shape{
		"command": object(fields{
			"command! rewakeMessage": text, "args": texts, "async asyncRewake": boolean,
			"shell": oneOf("bash powershell"), "onFailure": oneOf("continue block"),
		}),
		"http":     object(fields{"url!": urlShape, "headers": mapOf(text), "allowedEnvVars": texts}),
		"prompt":   object(fields{"prompt! model": text}),
		"agent":    object(fields{"prompt! model": text}),
		"mcp_tool": object(fields{"server! tool!": text, "input": anyObject}),
	})
}

var urlShape = typed("problem.wantURL", jsontree.String).where(func(v *jsontree.Value) bool {
	scheme, _, found := strings.Cut(strings.ToLower(strings.TrimSpace(v.Text)), ":")
	return found && scheme != "" && strings.Trim(scheme, "abcdefghijklmnopqrstuvwxyz0123456789+-.") == ""
})
