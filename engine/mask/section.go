package mask

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/scenario"
)

// section is what is known about an object or list from the keys that lead to it.
type section struct {
	// hidden, when set, masks every value inside.
	hidden Kind
	// inSettings is set inside a settings file, inInput inside a call's input, inHooks under "hooks".
	inSettings, inInput, inHooks bool
}

// credentialHelpers are settings whose value is a command that prints a credential, or often holds one.
const credentialHelpers = "apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper headersHelper proxyAuthHelper"

// contentKeys are the inputs of Write, Edit, MultiEdit and NotebookEdit that hold a file's text.
const contentKeys = "content old_string new_string new_source"

func isScope(key string) bool { return slices.Contains(scenario.Scopes(), scenario.Scope(key)) }

func (s section) enter(key string) section {
	switch name := strings.ToLower(strings.TrimSpace(key)); {
	case name == "permissions", name == "hooks":
		// Neither belongs in a hidden section: its closing brace is missing.
		s.hidden, s.inHooks = "", name == "hooks"
	case name == "env", name == "environment" && !s.inSettings:
		s.hidden = EnvValue
	case name == "headers":
		s.hidden = Header
	case name == "files" && !s.inSettings && !s.inInput:
		s.hidden = FileContent
	case name == "input":
		s.inInput = true
	case name == "settings", isScope(name):
		s.inSettings = true
	case ascii.Listed(credentialHelpers, key):
		s.hidden = CredentialHelper
	case secrecyOf(key) == surely && !strings.Contains(key, "-"): // not a server called secret-santa
		s.hidden = NamedSecret
	}
	return s
}

// wholeKind says why a value is masked whole, if it is.
func (m *masker) wholeKind(l *literal, s section) Kind {
	level := secrecyOf(l.key)
	switch {
	case l.isKey, l.text == "", isPlaceholder(l.text), !l.quoted && (isSwitch(l.text) || !some(l.text, isTextual)):
		return ""
	case strings.HasPrefix(l.key, "CLAUDE_") && (isSwitch(l.text) || l.text == "0" || l.text == "1"):
		return "" // Claude Code's own switches can decide a verdict
	case strings.HasPrefix(l.key, "ANTHROPIC_") && strings.HasSuffix(l.key, "_MODEL"), l.key == "CLAUDE_CONFIG_DIR":
		return "" // as can these, so they are read like any other text
	case s.hidden != "":
		return s.hidden
	case ascii.Listed(credentialHelpers, l.key):
		return CredentialHelper
	case s.inSettings && (isEnvName(l.key) || l.key == "env"):
		return EnvValue
	case s.inInput && ascii.Listed(contentKeys, l.key) && !m.needs.input(m.tool, l.key):
		return CallContent
	case isReference(l.text), isSwitch(l.text):
		return ""
	case level == surely, level == maybe && looksGenerated(l.text) && !strings.ContainsAny(l.text, "/ "):
		return NamedSecret
	}
	return ""
}

// The keys whose values are commands or rules, and those whose values are sentences, names or paths.
const (
	shellKeys = "command allow ask deny if excludedCommands allowedTools disallowedTools hook"
	proseKeys = "note title hints description prompt query pattern glob matcher id name model skill subagent_type tool locked" +
		" file_path notebook_path path additionalDirectories cwd home enabledMcpjsonServers disabledMcpjsonServers serverName" +
		" reason permissionDecisionReason systemMessage statusMessage outputStyle language " + contentKeys
)

func syntaxOf(l *literal) syntax {
	switch {
	case l.isKey, ascii.Listed(proseKeys, l.key):
		return prose
	case ascii.Listed(shellKeys, l.key):
		return shell
	}
	return datum
}

// syntaxOfFile goes by a file's extension and first line. A list that a hook reads is taken as commands.
func syntaxOfFile(name, text string) syntax {
	firstLine := text[:until(text, 0, "\n")]
	isShell := strings.HasSuffix(name, "sh") || strings.HasPrefix(text, "#!") && strings.Contains(firstLine, "sh")
	if IsScript(name, text) && !isShell {
		return code
	}
	return shell
}
