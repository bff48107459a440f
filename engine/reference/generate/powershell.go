package generate

import (
	_ "embed" // the grammar
	"maps"

	"permplay/engine/tool"
)

//go:embed powershell.txt
var powerShellText string

// NewPowerShell returns a generator whose calls are all everyday PowerShell lines.
func NewPowerShell(seed uint64) *Generator {
	g := New(seed)
	g.shell = tool.PowerShell
	maps.Copy(g.grammar, readGrammar(powerShellText))
	return g
}

// Line draws one line for the generator's shell.
func (g *Generator) Line() string { return g.draw("line") }
