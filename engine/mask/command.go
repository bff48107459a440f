package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
)

const (
	// launchers run the word that follows them.
	launchers = leadingWords + " sudo doas time timeout nice nohup xargs watch npx bunx uvx"
	// quietPrograms take names, paths and patterns, and no credentials.
	quietPrograms = "git gh go cargo rustup npm pnpm yarn bun pip pip3 uv poetry gem bundle composer brew apt apt-get winget make just" +
		" ls dir cd pushd cat head tail less wc sort uniq cut tr diff cmp comm file stat du df tree find fd grep egrep fgrep rg ag" +
		" sed awk jq yq mkdir rmdir rm cp mv ln touch chmod chown tar tee which whereis type man basename dirname realpath readlink" +
		" ps pgrep pkill kill killall lsof date for case read unset source pytest jest vitest tsc eslint prettier ruff mypy" +
		" systemctl journalctl ping dig echo printf write-host write-output get-childitem get-content get-process get-command" +
		" select-string select-object where-object set-location remove-item test-path findstr taskkill tasklist"
	// interpreters take a program as a string or a here-document.
	interpreters = "python python3 node deno tsx ruby rails php perl"
	// suites take up to two words that name a service and an action.
	suites = "aws gcloud az kubectl docker podman helm terraform dotnet mvn mvnw gradle gradlew claude"
	// alertWords end a quiet program's quiet, as in `npm config set`.
	alertWords = "config set login auth --"
)

// follow notes what a word says about those after it.
func (r *reader) follow(word string, end int) {
	previous := r.previous
	r.previous = word
	program := strings.ToLower(strings.TrimSuffix(baseName(word), ":*"))
	switch {
	case !r.atProgram:
		if r.operands++; r.isShell && endsQuiet(word, previous) {
			r.doubt = r.base
		}
	case ascii.Listed(launchers, program), strings.Contains(word, "="), word[0] == '-', ascii.IsDigit(word[0]):
	default:
		r.atProgram, r.program, r.operands = false, program, 0
		feedsOn := ascii.Listed("echo printf", program) && isPassedOn(r.text[end:])
		if ascii.Listed(quietPrograms, program) && !feedsOn {
			r.doubt = min(r.doubt, oddWords)
		}
	}
}

// endsQuiet reports whether a credential may follow a word, though the program is a quiet one.
func endsQuiet(word, previous string) bool {
	level, runsOwnCode := secrecyOf(word), previous == "run" && strings.ContainsAny(word, "./")
	return ascii.Listed(alertWords, word) || level == surely || word[0] == '-' && level == maybe || runsOwnCode
}

// isPassedOn reports whether the rest of a command sends its output to a program or a file.
func isPassedOn(rest string) bool {
	const longestLookahead = 300
	rest = rest[:min(len(rest), longestLookahead)]
	next := until(rest, 0, "|>\n")
	return ascii.OneOf(at(rest, next), "|>") && !ascii.OneOf(at(rest, next+1), "|&")
}
