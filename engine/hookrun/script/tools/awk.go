package tools

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/hookrun/script/regex"
)

// awk provides the language of one-liners: patterns, print, if, loops, variables and the string
// functions. Arrays, functions, getline and redirection raise a gap.
func awk(p *Process) int {
	options, operands := p.parseOperands("+F= v=", 1, many)
	a := &awkRun{Process: p, patterns: map[string]*regexp.Regexp{}, variables: map[string]awkValue{
		"FS": awkText(awkUnescape(options.Value("F", " "))), "OFS": awkText(" "), "ORS": awkText("\n"), "NR": awkNumber(0),
	}}
	for _, assignment := range options["v"] {
		name, value, _ := strings.Cut(assignment, "=")
		a.variables[name] = awkInput(awkUnescape(value))
	}
	program := parseAwk(a, operands[0])
	program.begin()
	if program.readsInput && a.flow != awkExit {
		text, status := p.readAll(operands[1:])
		if status != 0 {
			return 2
		}
		for i, line := range lines(text) {
			if a.flow == awkExit {
				break
			}
			a.flow, a.variables["NR"] = awkRunning, awkNumber(float64(i+1))
			a.setRecord(line)
			program.eachLine()
		}
	}
	a.flow = awkRunning
	program.end()
	return a.status
}

type awkFlow int

const (
	awkRunning awkFlow = iota
	awkBreak
	awkContinue
	awkNext
	awkExit
)

type awkRun struct {
	*Process
	variables map[string]awkValue
	// fields starts with the whole record.
	fields   []string
	patterns map[string]*regexp.Regexp
	flow     awkFlow
	status   int
}

// awkValue is a string, a number, or, as input can be, both. The zero value is an unset variable.
type awkValue struct {
	text     string
	number   float64
	onlyText bool
}

func awkText(text string) awkValue { return awkValue{text, leadingNumber(text), true} }

func awkNumber(n float64) awkValue {
	if n == float64(int64(n)) {
		return awkValue{text: strconv.FormatInt(int64(n), 10), number: n}
	}
	return awkValue{text: strconv.FormatFloat(n, 'g', 6, 64), number: n}
}

func awkBool(holds bool) awkValue { return awkNumber(float64(1 - Status(holds))) }

func awkInput(text string) awkValue {
	value := awkText(text)
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	value.onlyText = err != nil || n != value.number
	return value
}

func (v awkValue) holds() bool { return v.onlyText && v.text != "" || v.number != 0 }

func (v awkValue) compare(other awkValue) int {
	if v.onlyText || other.onlyText {
		return strings.Compare(v.text, other.text)
	}
	return cmp.Compare(v.number, other.number)
}

func awkUnescape(text string) string {
	plain, _ := Unescape(text, EscapeStyle{letters: `"`, bareOctal: true})
	return plain
}

func (a *awkRun) pattern(source string) *regexp.Regexp {
	if a.patterns[source] == nil {
		// awk, unlike grep, reads these escapes in brackets too; the GNU ones differ between awks.
		escapes := strings.NewReplacer(`\\`, `\\`, `\t`, "\t", `\n`, "\n", `\r`, "\r", `\/`, "/", `\"`, `"`)
		plain := escapes.Replace(source)
		if awkUnportable.MatchString(plain) {
			a.Refuse("/" + source + "/")
		}
		a.patterns[source] = regex.Compile(plain, regex.Extended, false)
	}
	return a.patterns[source]
}

var awkUnportable = regexp.MustCompile(`\\[\w<>]|(^|[^\\])\[[^\]]*\\`)

func (a *awkRun) setRecord(line string) {
	var fields []string
	switch separator := a.variables["FS"].text; {
	case separator == " " || line == "":
		fields = strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
	case len(separator) == 1:
		fields = strings.Split(line, separator)
	default:
		fields = a.pattern(separator).Split(line, -1)
	}
	a.fields, a.variables["NF"] = append([]string{line}, fields...), awkNumber(float64(len(fields)))
}

func (a *awkRun) field(index int) awkValue {
	if index < 0 {
		a.Refuse("$" + strconv.Itoa(index))
	}
	if index >= len(a.fields) {
		return awkText("")
	}
	return awkInput(a.fields[index])
}

func (a *awkRun) setField(index int, value awkValue) {
	if index == 0 {
		a.setRecord(value.text)
		return
	}
	for a.field(index); len(a.fields) <= index; a.Step() {
		a.fields = append(a.fields, "")
	}
	a.fields[index] = value.text
	a.fields[0] = strings.Join(a.fields[1:], a.variables["OFS"].text)
	a.variables["NF"] = awkNumber(float64(len(a.fields) - 1))
}

// call applies a built-in function. A missing last argument is the whole record.
func (a *awkRun) call(name string, args []awkExpression) awkValue {
	record := a.fieldAt(constant(awkNumber(0)))
	text := func(i int) string { return append(slices.Clip(args), record)[i].get().text }
	switch count := len(args); {
	case name == "length" && count <= 1:
		return awkNumber(float64(len([]rune(text(0)))))
	case name == "tolower" && count == 1:
		return awkText(strings.ToLower(text(0)))
	case name == "toupper" && count == 1:
		return awkText(strings.ToUpper(text(0)))
	case name == "int" && count == 1:
		return awkNumber(float64(int64(args[0].get().number)))
	case name == "index" && count == 2:
		return awkNumber(float64(strings.Index(text(0), text(1)) + 1))
	case name == "substr" && (count == 2 || count == 3):
		chars, start, length := []rune(text(0)), int(args[1].get().number)-1, many
		if count == 3 {
			length = int(args[2].get().number)
		}
		from := min(max(start, 0), len(chars))
		return awkText(string(chars[from:max(from, min(start+length, len(chars)))]))
	case name == "match" && count == 2:
		place := append(a.pattern(args[1].patternText()).FindStringIndex(text(0)), -1, -2)
		a.variables["RSTART"], a.variables["RLENGTH"] = awkNumber(float64(place[0]+1)), awkNumber(float64(place[1]-place[0]))
		return a.variables["RSTART"]
	case (name == "sub" || name == "gsub") && (count == 2 || count == 3):
		return a.substitute(a.pattern(args[0].patternText()), text(1), append(slices.Clip(args), record)[2], name == "gsub")
	}
	a.Refuse(name + "()")
	return awkValue{}
}

func (a *awkRun) substitute(pattern *regexp.Regexp, template string, target awkExpression, global bool) awkValue {
	if target.set == nil {
		a.Refuse("sub()")
	}
	count := 0
	result := pattern.ReplaceAllStringFunc(target.get().text, func(match string) string {
		if count > 0 && !global {
			return match
		}
		count++
		return strings.NewReplacer(`\\`, `\`, `\&`, "&", "&", match).Replace(template)
	})
	if count > 0 {
		target.set(awkText(result))
	}
	return awkNumber(float64(count))
}
