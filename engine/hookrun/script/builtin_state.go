package script

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/tools"
)

var optionLetters = map[string]string{
	"e": "errexit", "u": "nounset", "f": "noglob", "a": "allexport", "E": "errtrace", "x": "xtrace",
}

// ownOptions are those that the interpreter need not know about. Tracing prints nothing here.
var ownOptions = map[string]bool{
	"errexit": true, "xtrace": true, "pipefail": true, "errtrace": true, "nocasematch": true, "inherit_errexit": true,
}

func (sh *shell) setOption(name string, on bool) {
	if !ownOptions[name] && !interpreterOptions[name] && !interpreterShopts[name] {
		unsupported("set -o " + name)
	}
	if name == "pipefail" || name == "errtrace" {
		sh.needBash("set -o " + name)
	}
	sh.options[name] = on
	sh.passOption(name, on)
}

// setOptions is set.
func (sh *shell) setOptions(p *tools.Process) int {
	args := p.Args[1:]
	if len(args) == 0 {
		p.Refuse("")
	}
	for len(args) > 0 && strings.IndexAny(args[0], "-+") == 0 && args[0] != "--" {
		flags := args[0]
		args = args[1:]
		for letter := range strings.SplitSeq(flags[1:], "") {
			name, known := optionLetters[letter]
			if letter == "o" && len(args) > 0 {
				name, args = args[0], args[1:]
			} else if !known {
				p.Refuse(flags)
			}
			sh.setOption(name, flags[0] == '-')
		}
	}
	if len(args) > 0 {
		sh.runner.Params = args
		if args[0] == "--" {
			sh.runner.Params = args[1:]
		}
	}
	return 0
}

func (sh *shell) shopt(p *tools.Process) int {
	options, names := p.Parse("s u")
	if len(options) != 1 {
		p.Refuse(strings.Join(names, " "))
	}
	for _, name := range names {
		sh.setOption(name, options.Has("s"))
	}
	return 0
}

func (sh *shell) shift(p *tools.Process) int {
	count := number(p, 1)
	switch {
	case count <= len(sh.runner.Params):
		sh.runner.Params = sh.runner.Params[count:]
		return 0
	case !sh.bash:
		sh.exit(p.Fail(2, "can't shift that many"))
	}
	return 1
}

func (sh *shell) unset(p *tools.Process) int {
	options, names := p.Parse("+f v")
	for _, name := range names {
		if options.Has("f") {
			delete(sh.functions, name)
		} else {
			sh.delegate("unset", "-v", name)
		}
	}
	return 0
}

// declare runs declare, local, export and readonly.
func (sh *shell) declare(c *syntax.DeclClause) {
	variant := c.Variant.Value
	if variant == "declare" || variant == "typeset" {
		sh.needBash(variant)
		variant = "declare"
	}
	plain := &syntax.DeclClause{Variant: &syntax.Lit{Value: variant}}
	hasFlags := false
	for _, argument := range c.Args {
		if argument.Name != nil || !strings.HasPrefix(argument.Value.Lit(), "-") {
			plain.Args = append(plain.Args, argument)
			continue
		}
		flags := argument.Value.Lit()
		sh.needBash(variant + " " + flags)
		hasFlags = true
		if strings.Trim(flags[1:], "aAgnrx") != "" {
			unsupported(variant + " " + flags)
		}
		for _, letter := range flags[1:] { // the interpreter reads only the first of joined flags
			plain.Args = append(plain.Args, &syntax.Assign{Naked: true, Value: quoted("-" + string(letter))})
		}
	}
	sh.interpret(plain)
	for _, argument := range c.Args {
		if variant == "local" && sh.bash && !hasFlags && argument.Naked && argument.Name != nil {
			sh.delegate("unset", "-v", argument.Name.Value) // bash, unlike dash, hides the outer value
		}
	}
}
