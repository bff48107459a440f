package readonly

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

const (
	// psBesideE are the only letters that may stand anywhere in a ps command that has -e.
	psBesideE      = "AacdeFfHjLlmTw"
	manSearches    = "-f -k --apropos --whatis"
	lsofPlusFlags  = "+ +d +D +e +E +f +fg +M +w"
	lsofPlusCounts = "+c +L +r" // these may end in digits
	ssKeywords     = "and autobound dst eq ge geq gt le leq lt ne neq not or src"
	ssTakesName    = "dev dport exclude sport state"
)

// noEnvironment guards against e, which prints environments as a BSD option and, on some systems, as -e.
func noEnvironment(args []string) Verdict {
	isBundle := func(arg string) bool { return isFlag(arg) && ascii.ConsistsOf(arg[1:], letters) }
	if slices.ContainsFunc(args, func(arg string) bool { return isBundle(arg) && strings.Contains(arg, "e") }) {
		return refuseAny(args, func(arg string) bool {
			return arg != "--forest" && (!isBundle(arg) || !ascii.ConsistsOf(arg[1:], psBesideE))
		})
	}
	return refuseAny(args, func(arg string) bool { return !isFlag(arg) && strings.ContainsAny(arg, "eE") })
}

// numericHost refuses a + flag of lsof that is not listed, and an address such as -i @host, which is looked up.
func numericHost(args []string) Verdict {
	for i, arg := range args {
		_, address, hasHost := strings.Cut(arg, "@")
		afterI := i > 0 && isFlag(args[i-1]) && strings.HasSuffix(args[i-1], "i")
		unlisted := strings.HasPrefix(arg, "+") && !ascii.Listed(lsofPlusFlags, arg) && !ascii.Listed(lsofPlusCounts, strings.TrimRight(arg, digits))
		if unlisted || afterI && hasHost && !isIPAddress(address) {
			return refused(arg)
		}
	}
	return accepted
}

// isIPAddress accepts 10.0.0.1 and [::1], with or without a port.
func isIPAddress(address string) bool {
	if inner, bracketed := strings.CutPrefix(address, "["); bracketed {
		host, _, _ := strings.Cut(inner, "]")
		return strings.Contains(host, ":") && ascii.ConsistsOf(host, hexDigits+":.")
	}
	host, _, _ := strings.Cut(address, ":")
	return ascii.ConsistsOf(host, digits+".") && strings.Count(host, ".") == 3
}

// numericFilter refuses a word of an ss filter that could be a host name.
func numericFilter(items []item) Verdict {
	named := false
	for _, it := range items {
		if it.flag != "" {
			continue
		}
		for word := range strings.FieldsFuncSeq(it.value, separatesFilter) {
			if !named && !isEndpoint(word) && !ascii.Listed(ssKeywords+" "+ssTakesName, word) {
				return refused(it.value)
			}
			named = ascii.Listed(ssTakesName, word) || named && ascii.Listed(ssKeywords, word)
		}
	}
	return accepted
}

func separatesFilter(r rune) bool { return strings.ContainsRune(space+"()=!<>&|", r) }

// isEndpoint accepts what ss reads with no look-up: 80, :http, *:80, 10.0.0.0/8, fe80::1.
func isEndpoint(word string) bool {
	host, _, hasColon := strings.Cut(word, ":")
	return ascii.Listed("* - [", host) || ascii.ConsistsOf(host, digits+"./") && strings.ContainsAny(host, digits) ||
		hasColon && (host == "" || ascii.ConsistsOf(host, hexDigits))
}

// namesPage refuses a path, which man would open, unless it is a term to search for.
func namesPage(items []item) Verdict {
	searches := slices.ContainsFunc(items, func(it item) bool {
		return ascii.Listed(manSearches, it.flag) || !strings.HasPrefix(it.flag, "--") && strings.ContainsAny(it.flag, "fk")
	})
	searching, afterOperand := false, false
	for _, it := range items {
		searching = searching || ascii.Listed(manSearches, it.flag)
		switch {
		case it.flag != "" && searches && afterOperand:
			return refused(it.flag)
		case ascii.Listed("-s -S", it.flag) && !afterOperand && !ascii.ConsistsOf(it.value, letters+digits+":,"),
			!searching && strings.ContainsAny(it.value, `/\~`):
			return refused(it.value)
		}
		afterOperand = afterOperand || it.flag == ""
	}
	return accepted
}
