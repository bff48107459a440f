package tools

import (
	"slices"
	"strings"
)

// Options holds the values given for each option, under its first name.
type Options map[string][]string

// Has reports whether any of the options was given.
func (o Options) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return o[name] != nil })
}

// Value returns the option's last value, or the fallback.
func (o Options) Value(name, fallback string) string {
	if values := o[name]; values != nil {
		return values[len(values)-1]
	}
	return fallback
}

// Parse splits the arguments as getopt does. The spec lists the options, such as "q|quiet e|regexp=":
// each "=" is a value that one takes. A spec that starts with "+" ends options at the first operand.
func (p *Process) Parse(spec string) (options Options, operands []string) {
	options = Options{}
	rest := p.Args[1:]
	// take reads one option. It returns the text after its name, unless that was its value.
	take := func(dashes, name, attached string, hasAttached bool) string {
		key, values := findOption(spec, name)
		if key == "" {
			p.Refuse(dashes + name)
		}
		if values == 0 {
			options[key] = append(options[key], "")
			return attached
		}
		if hasAttached {
			rest = slices.Concat([]string{attached}, rest)
		}
		if len(rest) < values {
			p.Refuse(dashes + name)
		}
		options[key], rest = append(options[key], rest[:values]...), rest[values:]
		return ""
	}
	for len(rest) > 0 {
		arg := rest[0]
		rest = rest[1:]
		switch {
		case arg == "--":
			return options, append(operands, rest...)
		case strings.HasPrefix(arg, "--"):
			name, value, hasValue := strings.Cut(arg[2:], "=")
			if take("--", name, value, hasValue) != "" {
				p.Refuse(arg)
			}
		case len(arg) > 1 && arg[0] == '-':
			for letters := arg[1:]; letters != ""; {
				letters = take("-", letters[:1], letters[1:], len(letters) > 1)
			}
		case strings.HasPrefix(spec, "+"):
			return options, append([]string{arg}, rest...)
		default:
			operands = append(operands, arg)
		}
	}
	return options, operands
}

func findOption(spec, name string) (key string, values int) {
	for entry := range strings.FieldsSeq(strings.TrimPrefix(spec, "+")) {
		names := strings.Split(strings.TrimRight(entry, "="), "|")
		if slices.Contains(names, name) {
			return names[0], strings.Count(entry, "=")
		}
	}
	return "", 0
}

// parseOperands is Parse for a program that takes from least to most operands.
func (p *Process) parseOperands(spec string, least, most int) (Options, []string) {
	options, operands := p.Parse(spec)
	if len(operands) < least || len(operands) > most {
		p.refuseArguments()
	}
	return options, operands
}

// many is more operands than any command has.
const many = 1 << 30
