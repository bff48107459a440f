package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
)

// secrecy says how surely a name announces a secret.
type secrecy int

const (
	ordinary secrecy = iota
	// maybe is for names such as "key", whose value is secret only if it looks generated.
	maybe
	surely
)

const (
	// secretEndings also count at the end of a longer word, as in PGPASSWORD.
	secretEndings = "password passwd passphrase secret token apikey accesskey secretkey privatekey" +
		" authkey storepass keypass sshpass dbpass pgpass requirepass"
	secretWords = "pass pwd pw pword passcode passwords secrets authorization cookie"
	// maybeWords count as secret words in the name of an environment variable.
	maybeWords = "key keys auth credential credentials creds pat pin otp sig signature salt session sessionid dsn bearer basic"
	// keyKinds make a following "key" a secret word.
	keyKinds = "api access private secret license encryption signing master account subscription app auth service admin"
	// aboutWords end names that describe a secret without holding it, as in TOKEN_FILE.
	aboutWords = "file files path paths dir url uri endpoint host port name names id ids arn stdin env var vars type mode method length" +
		" limit count budget usage ttl expiry timeout helper command cmd pattern patterns regex re prefix header field" +
		" required enabled found user username sock scan scanner check"
	// commonValues are defaults and keywords. As passwords they are masked, but not wherever else they occur.
	commonValues = "postgres postgresql mysql mariadb redis mongo neo4j root admin administrator user guest test testing demo local" +
		" localhost development production example password secret token pass changeme docker true false null none" +
		" allow deny default unknown classifier command bash read edit write http prompt agent plan auto project"
)

// secrecyOf judges the name of a variable, flag, header or JSON key.
func secrecyOf(name string) secrecy {
	const longestName = 80
	if len(name) < 2 || len(name) > longestName || name == "PWD" || strings.HasPrefix(name, "--no-") ||
		!all(strings.TrimSpace(name), func(c byte) bool { return isName(c) || c == '.' }) {
		return ordinary
	}
	level, previous := ordinary, ""
	for start := 0; start < len(name); {
		end := wordEnd(name, start)
		word := strings.ToLower(name[start:end])
		if start = end; !ascii.IsLetter(word[0]) {
			continue
		}
		switch {
		case ascii.Listed(secretWords, word), hasSecretEnding(word), word == "key" && ascii.Listed(keyKinds, previous):
			level = surely
		case ascii.Listed(maybeWords, word) && isEnvName(name):
			level = surely
		case ascii.Listed(maybeWords, word):
			level = max(level, maybe)
		}
		previous = word
	}
	if ascii.Listed(aboutWords, previous) {
		return ordinary
	}
	return level
}

func hasSecretEnding(word string) bool {
	for rest := secretEndings; len(word) >= len("token") && rest != ""; {
		var ending string
		if ending, rest, _ = strings.Cut(rest, " "); strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// wordEnd splits camelCase and UPPER_CASE names into words, numbers and single other bytes.
func wordEnd(name string, start int) int {
	switch c := name[start]; {
	case ascii.IsDigit(c):
		return skip(name, start, ascii.IsDigit)
	case isUpper(c) && isUpper(at(name, start+1)):
		end := skip(name, start, isUpper)
		if isLower(at(name, end)) {
			return end - 1
		}
		return end
	case ascii.IsLetter(c):
		return skip(name, start+1, isLower)
	}
	return start + 1
}

func isEnvName(name string) bool {
	return isUpper(at(name, 0)) && all(name, func(c byte) bool { return isUpper(c) || ascii.IsDigit(c) || c == '_' })
}
