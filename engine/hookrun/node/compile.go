package node

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/grafana/sobek"
	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/parser"
)

// source is a file to run. The format is "commonjs", "module", or empty if its syntax is to decide.
type source struct{ file, text, format, program string }

// unit is a compiled source. It holds nothing of a run, so runs share it. One of script, module and problem is set.
type unit struct {
	script *sobek.Program
	module *ast.Program
	// problem is a syntax error, at line.
	problem, line string
}

// maxUnits bounds what is kept while a script is being edited.
const maxUnits = 200

var units = struct {
	sync.Mutex
	bySource map[source]unit
}{bySource: map[source]unit{}}

func cached(s source, compile func() unit) unit {
	units.Lock()
	u, found := units.bySource[s]
	units.Unlock()
	if !found {
		u = compile()
		units.Lock()
		defer units.Unlock()
		if len(units.bySource) >= maxUnits {
			clear(units.bySource)
		}
		units.bySource[s] = u
	}
	return u
}

// builtin returns a file of lib/ as a function, or null if there is none.
func (p *process) builtin(name string) sobek.Value {
	u := cached(source{file: name, format: "builtin"}, func() unit {
		text, err := library.ReadFile("lib/" + name + ".js")
		if err != nil {
			return unit{}
		}
		wrapped := "(function (host, module, require) {'use strict';" + string(text) + "\nreturn module.exports})"
		return unit{script: must(sobek.Compile("node:"+name, wrapped, false))}
	})
	if u.script == nil {
		return sobek.Null()
	}
	return must(p.vm.RunProgram(u.script))
}

// unerasable is TypeScript that Node.js refuses, since it only strips types.
var unerasable = regexp.MustCompile(`(?m)^\s*(export\s+)?(const\s+)?(enum|namespace)\s+\w+\s*\{|constructor\s*\(\s*(private|public|protected|readonly)\s`)

// asyncGenerator is syntax that the interpreter parses, and cannot run.
var asyncGenerator = regexp.MustCompile(`async\s*(function\s*)?\*`)

// compile parses a source as it is if it can, and otherwise asks the compiler, which the browser must then fetch.
func (p *process) compile(s source) unit {
	return cached(s, func() unit {
		switch typed := strings.HasSuffix(path.Ext(s.file), "ts"); {
		case typed && s.program == "node" && unerasable.MatchString(s.text):
			p.lacks(strings.TrimSpace(unerasable.FindString(s.text)))
		case !typed && !asyncGenerator.MatchString(s.text):
			if u, parsed := s.parse(s.text, parser.WithDisableSourceMaps, ""); parsed {
				return u
			}
		}
		reply := p.request("compile", s.file, s.text, s.program)
		code, sourceMap, problem, line := reply[1], reply[2], reply[3], reply[4]
		if problem != "" {
			return unit{problem: problem, line: line}
		}
		withMap := parser.WithSourceMapLoader(func(string) ([]byte, error) { return []byte(sourceMap), nil })
		u, parsed := s.parse(code, withMap, "\n//# sourceMappingURL=map")
		if !parsed {
			p.lacks(u.problem)
		}
		return u
	})
}

// parse tries CommonJS first, as Node.js does.
func (s source) parse(code string, maps parser.Option, trailer string) (u unit, parsed bool) {
	if code = strings.TrimPrefix(code, "\ufeff"); strings.HasPrefix(code, "#!") {
		code = "//" + code[2:]
	}
	if s.format != "module" {
		tree, err := sobek.Parse(s.file, "(function (exports, require, module, __filename, __dirname) {"+code+"\n})"+trailer, maps)
		if err == nil {
			if u.script, err = sobek.CompileAST(tree, false); err == nil {
				return u, true
			}
		}
	}
	tree, err := sobek.Parse(s.file, code+trailer, maps, parser.IsModule)
	switch {
	case err != nil:
		return unit{problem: err.Error()}, false
	case s.format == "commonjs":
		return unit{problem: "Cannot use the syntax of an ES module in CommonJS", line: "1"}, true
	}
	return unit{module: tree}, true
}
