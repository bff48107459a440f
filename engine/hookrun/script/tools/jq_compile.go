package tools

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"permplay/engine/hookrun/script/gap"
)

type jqProgram struct {
	code *gojq.Code
	// values are those of the program's variables.
	values []any
}

// jqOverrides bring gojq's functions closer to jq's. Each is defined only if the program names it.
var jqOverrides = [][2]string{
	{"tojson", `def tojson: _ordered_json;`},
	{"tostring", `def tostring: if type == "string" then . else _ordered_json end;`},
	{"keys_unsorted", `def keys_unsorted: keys | _ordered_keys;`},
	{"_entries", `def to_entries: [(keys | _ordered_keys[]) as $k | {key: $k, value: .[$k]}];`},
	{"now", `def now: _virtual_now;`},
}

// jqPatternFunctions gives the parameters of the functions that take a regular expression first.
var jqPatternFunctions = [][2]string{
	{"test", ""}, {"test", "; flags"}, {"match", ""}, {"match", "; flags"}, {"capture", ""}, {"capture", "; flags"},
	{"scan", ""}, {"scan", "; flags"}, {"splits", ""}, {"splits", "; flags"}, {"split", "; flags"},
	{"sub", "; text"}, {"sub", "; text; flags"}, {"gsub", "; text"}, {"gsub", "; text; flags"},
}

// jqPrelude returns definitions to put before the program. Patterns are checked apart from their use,
// because "try" would pass off one that only Go rejects as an error of the program.
func jqPrelude(source string) string {
	var prelude strings.Builder
	for _, override := range jqOverrides {
		if strings.Contains(source, override[0]) {
			prelude.WriteString(override[1])
		}
	}
	for _, function := range jqPatternFunctions {
		name, parameters, flags := function[0], function[1], "null"
		if strings.HasSuffix(parameters, "flags") {
			flags = "flags"
		}
		if strings.Contains(source, name) {
			call := name + "($re" + parameters + ")"
			prelude.WriteString("def _" + call + ": " + call + "; def " + call + ": _check($re; " + flags + ") | _" + call + ";")
		}
	}
	return prelude.String()
}

func checkPattern(input any, args []any) any {
	pattern, _ := args[0].(string)
	flags, _ := args[1].(string)
	if _, err := regexp.Compile(pattern); err != nil || strings.Trim(flags, "gi") != "" {
		gap.Raise(gap.Pattern, pattern)
	}
	return input
}

var jqEnvironmentUse = regexp.MustCompile(`(?:^|[^.\w\\"])(?:env|\$ENV)\.(\w+)`)

// compile raises a gap for a program that gojq rejects, since jq might accept it.
func (r *jqRun) compile(source string) (program jqProgram) {
	var names, environment []string
	for name, value := range r.variables {
		names, program.values = append(names, name), append(program.values, value)
	}
	for _, use := range jqEnvironmentUse.FindAllStringSubmatch(source, -1) {
		r.Getenv(r.Process, use[1])
	}
	for name, value := range r.Env {
		environment = append(environment, name+"="+value)
	}
	if strings.TrimSpace(source) == "" {
		source = "."
	}
	query, err := gojq.Parse(jqPrelude(source) + source)
	if err == nil {
		program.code, err = gojq.Compile(query,
			gojq.WithVariables(names),
			gojq.WithInputIter(r),
			gojq.WithEnvironLoader(func() []string { return environment }),
			gojq.WithFunction("_check", 2, 2, checkPattern),
			gojq.WithFunction("_ordered_json", 0, 0, func(v any, _ []any) any { return r.printer.compact(v) }),
			gojq.WithFunction("_ordered_keys", 0, 0, func(v any, _ []any) any { return r.printer.orderKeys(v) }),
			gojq.WithFunction("_virtual_now", 0, 0, func(any, []any) any { return float64(r.Clock.Unix()) }),
		)
	}
	if err != nil {
		r.Refuse(strconv.Quote(source))
	}
	return program
}
