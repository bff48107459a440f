package survey

import (
	"slices"
	"strings"

	"permplay/engine/rule"
)

// The variables that matter, in capitals. A star stands for any text.
const (
	// redirecting variables choose where requests go, or whom to believe on the way.
	redirecting = `ANTHROPIC_*URL ANTHROPIC_UNIX_SOCKET CLAUDE_CODE_*_URL HTTP_PROXY HTTPS_PROXY ALL_PROXY NODE_EXTRA_CA_CERTS SSL_CERT_FILE SSL_CERT_DIR
		*_CA_BUNDLE GIT_SSL_NO_VERIFY OTEL_EXPORTER_*ENDPOINT BETA_TRACING_ENDPOINT AWS_ENDPOINT_URL* NPM_CONFIG_REGISTRY YARN_*REGISTRY* PIP_*INDEX_URL
		UV_*INDEX* GOPROXY CLAUDE_CONFIG_DIR CLAUDE_CODE_PLUGIN_*_DIR`
	// injecting variables put code into other programs.
	injecting = `LD_PRELOAD LD_AUDIT DYLD_INSERT_LIBRARIES BASH_ENV ZDOTDIR PROMPT_COMMAND BASH_FUNC_* CLAUDE_ENV_FILE CLAUDE_CODE_SHELL_PREFIX
		CLAUDE_CODE_PROCESS_WRAPPER PYTHONSTARTUP PERL5OPT GIT_SSH GIT_SSH_COMMAND GIT_EXTERNAL_DIFF GIT_PROXY_COMMAND GIT_EXEC_PATH *_ASKPASS
		GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_PARAMETERS GIT_CONFIG_KEY_* RUSTC_WRAPPER NPM_CONFIG_SCRIPT_SHELL`
	// locating variables do so if they name a place or a command line of their own.
	locating = `PATH SHELL CLAUDE_CODE_SHELL ENV *EDITOR VISUAL *PAGER BROWSER LD_LIBRARY_PATH DYLD_LIBRARY_PATH`
	// optioned variables do so with one of the loadingOptions.
	optioned       = `NODE_OPTIONS BUN_OPTIONS RUBYOPT *JAVA*_OPTIONS GOFLAGS`
	loadingOptions = `-r* --require* --import* --*loader* --preload* --inspect* -javaagent* -agent* -toolexec* -exec*`
	// crediting variables choose whose account a session runs on.
	crediting = `ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_CUSTOM_HEADERS CLAUDE_CODE_OAUTH_TOKEN`
	// usualValues are what the variables hold anyway.
	usualValues = `https://api.anthropic.com off direct`
	// systemPlaces may stand in a locating variable.
	systemPlaces = `/bin /bin/*sh /sbin /usr/* /opt/homebrew/* $PATH ${PATH}`
)

func fits(patterns, text string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool { return (&rule.Rule{Content: pattern}).MatchesText(text) })
}

// kindOfVariable says what a variable of the settings' env does, or returns "" for an ordinary one.
func kindOfVariable(name, value string) Kind {
	name = strings.ToUpper(name)
	foreign := func(place string) bool {
		return strings.ContainsAny(place, `/\;|&$`) && (!fits(systemPlaces, place) || strings.ContainsAny(place, " ;|&") || strings.Contains(place, "..")) || place == "."
	}
	switch {
	case value == "" || fits(usualValues, strings.TrimSuffix(value, "/")):
		return ""
	case fits(redirecting, name), name == "NODE_TLS_REJECT_UNAUTHORIZED" && value == "0":
		return Redirect
	case fits(injecting, name),
		fits(locating, name) && slices.ContainsFunc(strings.Split(value, ":"), foreign),
		fits(optioned, name) && slices.ContainsFunc(strings.Fields(value), func(word string) bool { return word != "-race" && fits(loadingOptions, word) }),
		fits("PYTHONPATH NODE_PATH", name) && strings.IndexAny(value, "/~") == 0:
		return Injection
	case fits(crediting, name):
		return Credential
	}
	return ""
}
