// Package generate draws realistic scenarios from a seed: agent-style commands, and rules as they
// pile up in real files. The same seed always gives the same scenarios.
package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Generator draws scenarios.
type Generator struct {
	// Client is that of every scenario.
	Client scenario.Client

	// shell is the tool that runs the lines.
	shell   string
	seed    uint64
	count   int
	random  *rand.Rand
	grammar grammar
	// commands holds the simple commands of the scenario being drawn, from which rules are saved.
	commands []string
}

// New returns a generator for a seed.
func New(seed uint64) *Generator {
	return &Generator{shell: tool.Bash, seed: seed, random: rand.New(rand.NewPCG(seed, 0)), grammar: readGrammar(grammarText)}
}

// The number of calls in a scenario. Headless, Claude Code stops consulting its classifier after about ten refusals.
const (
	usualCalls      = 68
	classifiedCalls = 10
	terminalCalls   = 34
)

// mode draws a mode, and the number of calls to make in it. A terminal is often started without one.
func (g *Generator) mode() (mode scenario.Mode, calls int) {
	switch mode = scenario.Mode(g.draw("mode")); {
	case g.Client == scenario.Terminal && g.chance(25):
		return "", terminalCalls
	case g.Client == scenario.Terminal:
		return mode, terminalCalls
	case mode == scenario.Auto || mode == scenario.Plan:
		return mode, classifiedCalls
	}
	return mode, usualCalls
}

// Scenario draws a scenario in any mode, with rules in several scopes, and at times hooks or the sandbox.
func (g *Generator) Scenario() *scenario.Scenario {
	mode, calls := g.mode()
	s := g.start(mode, calls)
	files := map[scenario.Scope]*jsontree.Value{}
	for range 1 + g.random.IntN(3) {
		files[scenario.Scope(g.draw("scope"))] = g.settings(g.random.IntN(calls))
	}
	for _, scope := range scenario.Scopes() {
		if file := files[scope]; file != nil {
			s.Settings[scope] = g.withExtras(file).Indented()
		}
	}
	if g.chance(8) && g.Client != scenario.Terminal {
		s.Trusted, s.LocalTracked = new(false), g.chance(50) && files[scenario.Local] != nil
	}
	if g.chance(8) {
		s.AllowedTools, s.AddDirs = []string{g.draw("allow")}, []string{"/tmp"}
	}
	return s
}

// Typical draws a scenario shaped like a public project's: one local file in the default mode.
func (g *Generator) Typical(rules, calls int) *scenario.Scenario {
	s := g.start(scenario.Default, calls)
	s.Settings[scenario.Local] = g.settings(rules).Indented()
	return s
}

func (g *Generator) chance(percent int) bool { return g.random.IntN(100) < percent }

func (g *Generator) pick(choices ...string) string { return choices[g.random.IntN(len(choices))] }

func (g *Generator) start(mode scenario.Mode, calls int) *scenario.Scenario {
	g.count++
	g.commands = g.commands[:0]
	g.draw("command") // so that savedRule has one to pick
	s := &scenario.Scenario{
		Client: g.Client, Mode: mode, Settings: map[scenario.Scope]string{}, FilesComplete: true,
		Files: map[string]string{scenario.DefaultCwd + "/src/lib/": "", scenario.DefaultCwd + "/web/": "", scenario.DefaultHome + "/shared/": ""},
		// Until its first command has run, Claude Code is warier of variables than it is afterwards.
		Calls: []scenario.Call{scenario.NewCall(g.shell, "pwd")},
	}
	s.Set("id", jsontree.NewString(fmt.Sprintf("drawn/%d-%d", g.seed, g.count)))
	for len(s.Calls) < calls {
		// A file that an earlier call wrote could not be written again without being read.
		call := g.call()
		sameSubject := func(c scenario.Call) bool { return c.Subject() == call.Subject() }
		if calls > usualCalls || call.Input.Get("file_path") == nil || !slices.ContainsFunc(s.Calls, sameSubject) {
			s.Calls = append(s.Calls, call)
		}
	}
	return s
}

func (g *Generator) call() scenario.Call {
	with := func(call scenario.Call, pairs ...string) scenario.Call {
		for pair := range slices.Chunk(pairs, 2) {
			call.Input.SetString(pair[0], pair[1])
		}
		return call
	}
	switch n := g.random.IntN(100); {
	case n < 84 || g.shell == tool.PowerShell:
		return scenario.NewCall(g.shell, g.Line())
	case n < 88:
		return scenario.NewCall(tool.Read, g.draw("path"))
	case n < 91:
		return with(scenario.NewCall(tool.Write, g.draw("path")), "content", "x")
	case n < 94:
		return with(scenario.NewCall(tool.Edit, g.draw("path")), "old_string", "", "new_string", "x")
	case n < 95:
		return with(scenario.NewCall(tool.Grep, g.pick(scenario.DefaultCwd+"/src", "/tmp", scenario.DefaultHome)), "pattern", "x")
	case n < 97:
		return with(scenario.NewCall(tool.WebFetch, g.draw("page")), "prompt", "summarise")
	case n < 98:
		return scenario.NewCall(tool.WebSearch, "css grid gap")
	}
	return scenario.NewCall(g.draw("mcp"), "")
}

func (g *Generator) settings(rules int) *jsontree.Value {
	var allow, ask, deny []string
	restrictive := g.chance(55)
	for range rules {
		switch n := g.random.IntN(100); {
		case n < 68 || n >= 80 && !restrictive:
			allow = append(allow, g.savedRule())
		case n < 80:
			allow = append(allow, g.draw("allow"))
		case n < 93:
			deny = append(deny, g.draw("restrict"))
		case n < 95:
			deny = append(deny, g.savedRule())
		case n < 98:
			ask = append(ask, g.draw("restrict"))
		default:
			ask = append(ask, g.savedRule())
		}
	}
	if g.chance(6) {
		allow = append(allow, g.shell)
	}
	return jsontree.NewObject().Set("permissions", jsontree.NewObject().
		Set("allow", jsontree.NewStrings(allow)).Set("ask", jsontree.NewStrings(ask)).Set("deny", jsontree.NewStrings(deny)))
}

// savedRule writes a rule for one of the scenario's commands, as "don't ask again" or a person would.
func (g *Generator) savedRule() string {
	command := g.pick(g.commands...)
	if g.chance(15) {
		return rule.Format(g.shell, command)
	}
	words := strings.Fields(command)
	prefix := strings.Join(words[:min(len(words), 1+g.random.IntN(2))], " ")
	return rule.Format(g.shell, prefix+g.pick(":*", ":*", ":*", " *", " *", "*"))
}

func (g *Generator) withExtras(file *jsontree.Value) *jsontree.Value {
	if g.chance(12) {
		file.Get("permissions").Set("additionalDirectories", jsontree.NewStrings([]string{g.pick("/tmp", "../shared")}))
	}
	if g.chance(8) {
		handler := jsontree.NewObject().SetString("type", "command").SetString("command", g.draw("hook"))
		group := jsontree.NewObject().SetString("matcher", g.draw("matcher")).Set("hooks", jsontree.NewArray(handler))
		file.Set("hooks", jsontree.NewObject().Set("PreToolUse", jsontree.NewArray(group)))
	}
	return g.withSandbox(file, 3)
}

func (g *Generator) withSandbox(file *jsontree.Value, percent int) *jsontree.Value {
	if g.chance(percent) {
		file.Set("sandbox", jsontree.NewObject().Set("enabled", jsontree.NewBool(true)).
			Set("autoAllowBashIfSandboxed", jsontree.NewBool(g.chance(75))).Set("excludedCommands", jsontree.NewStrings([]string{"docker *"})))
	}
	return file
}
