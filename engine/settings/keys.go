package settings

import "strings"

// KeyClass says what a key of a settings file has to do with verdicts.
type KeyClass uint8

// The classes. A key inside an object has its object's class, unless it is listed itself.
const (
	// Unclassed keys are those that Claude Code does not know.
	Unclassed KeyClass = iota
	// Modelled keys are read by the engine.
	Modelled
	// Irrelevant keys change no verdict.
	Irrelevant
	// Unmodelled keys can change a verdict in a way that the engine cannot follow. See Doubts.
	Unmodelled
)

const modelledKeys = `additionalMarketplaces agent allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly
allowedHttpHookUrls allowedMcpServers autoMemoryDirectory autoMode.classifyAllShell availableModels deniedMcpServers disableAllHooks
disableArtifact disableAutoMode disableBundledSkills disableWorkflows enableArtifact enableWorkflows enabledPlugins env
hooks model permissions policyHelper requiredMaximumVersion requiredMinimumVersion sandbox skillOverrides
strictPluginOnlyCustomization useAutoModeDuringPlan wslInheritsWindowsSettings
autoMemoryEnabled disableSkillShellExecution extraKnownMarketplaces`

// The rest of autoMode only advises the classifier, and the rest of sandbox acts once a command runs.
const irrelevantKeys = `$schema advisorModel agentPushNotifEnabled allowAllClaudeAiMcps
allowedChannelPlugins alwaysThinkingEnabled apiKeyHelper askUserQuestionTimeout attribution autoCompactEnabled
autoCompactWindow autoConnectIde autoContinueAtUsageLimit autoDreamEnabled autoInstallIdeExtension
autoMode autoScrollEnabled autoUpdatesChannel autoUploadSessions awaySummaryEnabled awsAuthRefresh awsCredentialExport
axScreenReader bashEditDiffEnabled bashOutputMaxChars channelsEnabled claudeMd claudeMdExcludes cleanupPeriodDays
companyAnnouncements crossSessionInbound defaultShell defaultView desktopSessionCleanupPeriodDays dialogExpiry diffTool
disableAgentView disableDeepLinkRegistration disableRemoteControl disableSideloadFlags
doneMeansMerged editorMode effortLevel emojiCompletionEnabled enableAllProjectMcpServers enabledMcpjsonServers
externalEditorContext fastMode fastModePerSessionOptIn feedbackDrafts feedbackSurveyRate
fileCheckpointingEnabled fileSuggestion footerLinksRegexes forceLoginMethod forceLoginOrgUUID gcpAuthRefresh
includeCoAuthoredBy includeGitInstructions inputNeededNotifEnabled keybindingFlavor language managedMcpServers
maxEffortLevel minimumVersion modelPicker modelPricing modelSettings otelHeadersHelper outputStyle
permissionExplainerEnabled pluginSuggestionMarketplaces pluginTrustMessage prUrlTemplate precomputeCompactionEnabled
preferredNotifChannel prefersReducedMotion processWrapper promptSuggestionEnabled proxyAuthHelper remote
remoteControlAtStartup respectGitignore respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps
showThinkingSummaries showTurnDuration skillListingBudgetFraction skillListingMaxDescChars skipAutoPermissionPrompt
skipDangerousModePermissionPrompt skipWebFetchPreflight spellcheck spinnerTipsEnabled spinnerTipsOverride spinnerVerbs
sshConfigs sshHostAllowlist statusLine subagentStatusLine switchModelsOnFlag syncClaudeAiPlugins syncClaudeAiSkills
syntaxHighlightingDisabled teammateDefaultModel teammateMode terminalProgressBarEnabled terminalTitleFromRename theme
timeFormat timeZone todoFeatureEnabled totalTokensReminder tui ultracode verbose viewMode vimInsertModeRemaps voice
voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled workflowSizeGuideline worktree
sandbox.allowAppleEvents sandbox.allowNestedUserNamespaces sandbox.allowNewRepositories sandbox.bwrapPath
sandbox.enableWeakerNestedSandbox sandbox.enableWeakerNetworkIsolation sandbox.failIfUnavailable
sandbox.ignoreViolations sandbox.limits sandbox.ripgrep sandbox.socatPath sandbox.windows`

// Reach is the verdicts that an Unmodelled key could change.
type Reach uint8

// The reaches.
const (
	EveryCall Reach = iota
	// WhileClassifying is every call in a mode that uses the classifier.
	WhileClassifying
	// PlanWrites is the file tools' writes in plan mode.
	PlanWrites
	// HookedCalls is the calls for which a hook runs, and PluginCalls those for which a plugin's does.
	HookedCalls
	PluginCalls
	MCPCalls
	FetchCalls
	MessageCalls
)

var unmodelledKeys = [...]string{
	EveryCall:        "forceLoginGatewayUrl forceRemoteSettingsRefresh parentSettingsBehavior",
	WhileClassifying: "enforceAvailableModels fallbackModel modelOverrides",
	PlanWrites:       "plansDirectory",
	HookedCalls:      "httpHookAllowedEnvVars env.CLAUDE_CODE_SHELL_PREFIX",
	PluginCalls:      "allowedMarketplaces blockedMarketplaces disableCommandPluginSources pluginConfigs strictKnownMarketplaces",
	MCPCalls: `browserExternalPageTools disableBrowserExternalNavigation disableClaudeAiConnectors
		disableMobileSimulatorTools disabledMcpjsonServers`,
	FetchCalls:   "permissions.webFetchAllowRulesSkipAsk",
	MessageCalls: "isolatePeerMachines",
}

// Doubt is a key that can change a verdict in a way that the engine cannot follow.
type Doubt struct {
	Key   string
	Reach Reach
	path  []string
}

var doubts = func() (all []Doubt) {
	for reach, keys := range unmodelledKeys {
		for key := range strings.FieldsSeq(keys) {
			all = append(all, Doubt{key, Reach(reach), strings.Split(key, ".")})
		}
	}
	return all
}()

// Doubts lists the Unmodelled keys that are set.
func (all Sources) Doubts() (set []Doubt) {
	for _, doubt := range doubts {
		if value := all.Setting(doubt.path...); value != nil && !isEmpty(value) {
			set = append(set, doubt)
		}
	}
	return set
}

// ClassOf returns the class of a key, such as "sandbox.network.allowedDomains".
func ClassOf(key string) KeyClass {
	for class, keys := range map[KeyClass]string{Modelled: modelledKeys, Irrelevant: irrelevantKeys, Unmodelled: strings.Join(unmodelledKeys[:], " ")} {
		for listed := range strings.FieldsSeq(keys) {
			if listed == key {
				return class
			}
		}
	}
	if dot := strings.LastIndexByte(key, '.'); dot >= 0 {
		return ClassOf(key[:dot])
	}
	return Unclassed
}
