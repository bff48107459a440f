package powershell

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

// The codes of the obstacles in a command that parses.
const (
	runsCode      = "powershell.runsCode"
	provider      = "powershell.provider"
	computedValue = "powershell.computedValue"
	steering      = "powershell.steering"
	createsLink   = "powershell.createsLink"
)

const (
	newObject = "New-Object"
	providers = "env hklm hkcu function alias variable cert wsman registry"
	// plainTypes are some of those that can run no code.
	plainTypes   = "psobject pscustomobject string int bool hashtable array datetime timespan guid regex uri version xml void"
	linkTypes    = "symboliclink junction hardlink"
	plainActions = "continue silentlycontinue stop ignore 0 1 2 4"
	// steeringVariables change how later commands run.
	steeringVariables = "psdefaultparametervalues psmoduleautoloadingpreference erroractionpreference confirmpreference " +
		"whatifpreference debugpreference verbosepreference warningpreference progresspreference informationpreference ofs outputencoding"
)

// Obstacles lists what keeps an open-ended rule, the read-only list or the mode from approving the command.
func (c *Command) Obstacles() (found []Obstacle) {
	if c.rough {
		return nil
	}
	entry := c.Entry()
	if c.isRisky(entry) {
		found = append(found, Obstacle{Code: runsCode, Span: c.Span, Name: c.Name.Value})
	}
	for i, arg := range c.Args {
		value := c.valueOf(i)
		switch {
		case namesProvider(value.Value) && arg.Attached != nil, namesProvider(arg.Value):
			found = append(found, Obstacle{Code: provider, Span: arg.Span})
		case arg.isComputed():
			found = append(found, Obstacle{Code: computedValue, Span: arg.Span, Mild: true})
		case arg.Kind != Parameter:
		case c.steers(arg.parameter(), strings.ToLower(value.Value)):
			found = append(found, Obstacle{Code: steering, Span: arg.Span, Name: value.Value, Mild: true})
		case entry.Name == "New-Item" && isLinkType(arg.parameter(), strings.ToLower(value.Value)):
			found = append(found, Obstacle{Code: createsLink, Span: value.Span, Mild: true})
		}
	}
	return found
}

// valueOf returns what would be the value of the argument at i, were it a parameter that takes one.
func (c *Command) valueOf(i int) Word {
	switch {
	case c.Args[i].Attached != nil:
		return *c.Args[i].Attached
	case i+1 < len(c.Args) && c.Args[i+1].Kind != Parameter:
		return c.Args[i+1]
	}
	return Word{}
}

func (c *Command) isRisky(entry Entry) bool {
	has := func(words string) bool {
		return slices.ContainsFunc(c.Args, func(w Word) bool { return ascii.Listed(words, strings.ToLower(w.Value)) })
	}
	if entry.Name == newObject {
		return !has(plainTypes)
	}
	return entry.Is(risky) && (entry.parameters == "" || has(entry.parameters))
}

func namesProvider(value string) bool {
	drive, _, found := strings.Cut(strings.ToLower(value), ":")
	return found && ascii.Listed(providers, WithoutModule(drive))
}

// isComputed reports whether an argument could bring in a value that the line does not show.
func (w Word) isComputed() bool {
	if w.Attached != nil {
		return w.Attached.Kind != Literal
	}
	return w.Kind == Computed || w.Kind == List && strings.ContainsAny(w.Value, "$(@{[")
}

// steers reports whether one of the parameters common to all cmdlets would stop in the debugger, or
// would store output in a variable that PowerShell itself reads.
func (c *Command) steers(name, value string) bool {
	// A cmdlet takes any start of a parameter's name. A program's flag counts only if it goes past the stem.
	abbreviates := func(stems, ending string) bool {
		for stem := range strings.FieldsSeq(stems) {
			if strings.HasPrefix(stem+ending, name) && (len(name) > len(stem) || c.IsCmdlet()) {
				return true
			}
		}
		return false
	}
	isListed := func(names string) bool { return c.IsCmdlet() && ascii.Listed(names, name) }
	switch {
	case value == "":
	case abbreviates("error warning information progress", "action"), isListed("ea wa infa proga"):
		return !ascii.Listed(plainActions, value)
	case abbreviates("error warning information out", "variable"), abbreviates("pi", "pelinevariable"),
		isListed("ev wv iv ov pv variable sessionvariable statuscodevariable"):
		variable := strings.TrimPrefix(value[strings.IndexByte(value, ':')+1:], "+")
		return !ascii.ConsistsOf(variable, ascii.Letters+ascii.Digits+"_") || ascii.Listed(steeringVariables, variable)
	}
	return false
}

func isLinkType(parameter, value string) bool {
	return startsOneOf("itemtype type", parameter) && startsOneOf(linkTypes, value)
}

// startsOneOf reports whether a word is one in a list, or an abbreviation of one.
func startsOneOf(list, word string) bool { return word != "" && strings.Contains(" "+list, " "+word) }

// ChangesFolder reports whether the command may, as the built-in functions `cd..` and `D:` also do.
func (c *Command) ChangesFolder() bool {
	name := strings.ToLower(c.Name.Value)
	return c.Entry().Is(moves) || ascii.Listed(`cd.. cd\ cd~`, name) || len(name) == 2 && name[1] == ':'
}
