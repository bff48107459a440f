package readonly

import (
	"strings"

	"permplay/engine/internal/ascii"
)

// plainPrintf guards against zsh, whose printf evaluates a numeric argument as arithmetic.
func plainPrintf(args []string) Verdict {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	} else if len(args) > 0 && strings.HasPrefix(args[0], "-") {
		return refused(args[0])
	}
	if len(args) == 0 {
		return accepted
	}
	format := args[0]
	if strings.Contains(format, "$") || strings.Contains(format, `\u`) || strings.Contains(format, `\U`) {
		return refused(format)
	}
	if !formatsNumber(format) {
		return accepted
	}
	return refuseAny(args[1:], func(arg string) bool { return !isNumber(arg) })
}

func formatsNumber(format string) bool {
	for {
		_, rest, found := strings.Cut(format, "%")
		if !found {
			return false
		}
		if format, found = strings.CutPrefix(rest, "%"); found {
			continue
		}
		if verb := strings.TrimLeft(rest, digits+"-+ #'.hlLjzt"); verb != "" && ascii.OneOf(verb[0], `diouxXeEfFgGaAn*\`) {
			return true
		}
	}
}

func isNumber(arg string) bool {
	if arg != "" && ascii.OneOf(arg[0], "+-") {
		arg = arg[1:]
	}
	if hex, found := strings.CutPrefix(strings.ToLower(arg), "0x"); found {
		return ascii.ConsistsOf(hex, hexDigits)
	}
	if base, number, found := strings.Cut(arg, "#"); found {
		return ascii.ConsistsOf(base, digits) && ascii.ConsistsOf(number, digits+letters)
	}
	mantissa, exponent, found := strings.Cut(strings.ToLower(arg), "e")
	if found && !ascii.ConsistsOf(strings.TrimLeft(exponent, "+-"), digits) {
		return false
	}
	whole, fraction, found := strings.Cut(mantissa, ".")
	return ascii.ConsistsOf(whole+fraction, digits) && (!found || fraction != "")
}
