package language

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
	"permplay/engine/jsontree"
)

func node(p *tools.Process) int {
	options, operands := p.Parse("+e|eval= p|print= input-type= no-warnings no-deprecation disable-warning= " +
		"experimental-strip-types enable-source-maps max-old-space-size=")
	job := jsontree.NewObject().SetString("format", options.Value("input-type", ""))
	return startJavaScript(p, "node", job, options, operands)
}

func bun(p *tools.Process) int {
	const spec = "+e|eval= p|print= silent b|bun no-install"
	options, operands := p.Parse(spec)
	if len(operands) > 0 && operands[0] == "run" {
		options, operands = p.Child(append([]string{"bun"}, operands[1:]...)).Parse(spec)
	}
	if !options.Has("e", "p") && (len(operands) == 0 || path.Ext(operands[0]) == "" && !strings.Contains(operands[0], "/")) {
		p.Refuse(strings.Join(p.Args[1:], " ")) // a command of bun's own, or a script of package.json
	}
	if present(p, ".env") {
		p.Refuse(".env") // bun would read variables from it
	}
	return startJavaScript(p, "bun", jsontree.NewObject(), options, operands)
}

func tsx(p *tools.Process) int {
	options, operands := p.Parse("+e|eval= no-warnings")
	return startJavaScript(p, "tsx", jsontree.NewObject(), options, operands)
}

// npx starts only tsx and bun, which are taken to be installed.
func npx(p *tools.Process) int {
	_, command := p.Parse("+y|yes no-install")
	if len(command) == 0 || command[0] != "tsx" && command[0] != "bun" {
		gap.Raise(gap.Program, strings.Join(slices.Concat(p.Args[:1], command[:min(1, len(command))]), " "))
	}
	return p.Exec(p.Child(command))
}

func startJavaScript(p *tools.Process, program string, job *jsontree.Value, options tools.Options, operands []string) int {
	var s script
	switch {
	case options.Has("e", "p"):
		s = script{source: options.Value("e", options.Value("p", "")), argv: operands}
	case len(operands) == 0 || operands[0] == "-":
		s = script{source: p.Streams[0].ReadAll(), argv: operands}
	default:
		name := operands[0]
		if path.Ext(name) == "" && !present(p, name) && present(p, name+".js") {
			name += ".js"
		}
		var found bool
		if s, found = readScript(p, name); !found {
			p.Remark(tools.RemarkWrongPath, s.file)
			return p.Fail(1, "Cannot find module '%s'", s.file)
		}
		s.argv = append([]string{path.Clean(p.Abs(name))}, operands[1:]...)
	}
	return s.run(p, guest.Node, job.SetString("program", program).Set("print", jsontree.NewBool(options.Has("p"))))
}
