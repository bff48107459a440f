package powershell

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

// The codes of the obstacles to checking a cmdlet's paths.
const (
	unknownParameter = "powershell.unknownParameter"
	unreadableValue  = "powershell.unreadableValue"
	leavingFilter    = "powershell.leavingFilter"
	noTarget         = "powershell.noTarget"
	pipedPaths       = "powershell.pipedPaths"
)

// Files is what a cmdlet's arguments say about the files that it works on.
type Files struct {
	// Paths holds every operand, since Claude Code does not know which positions take a path.
	Paths []Word
	// Obstacles say why there may be more.
	Obstacles []Obstacle
	// given lists the full names of the parameters, in lower case.
	given []string
}

// Has reports whether the cmdlet was given a parameter, by its full name in lower case.
func (f *Files) Has(parameter string) bool { return slices.Contains(f.given, parameter) }

// Files binds the arguments of a cmdlet that reads or writes paths. Of any other, it returns nothing.
func (s *Script) Files(c *Command) Files {
	entry := c.Entry()
	if !entry.Is(Reads) && !entry.Is(Writes) {
		return Files{}
	}
	files := c.bind(entry, !s.OnWindows && ascii.Listed(unixPrograms, strings.ToLower(c.Name.Value)))
	if feeder := s.Feeder(c); feeder != nil && !feeder.mayFeed(entry) {
		files.Obstacles = slices.Insert(files.Obstacles, 0, Obstacle{Code: pipedPaths, Span: c.Span, Name: feeder.Name.Value})
	}
	if len(files.Paths) == 0 && entry.Is(Writes) && !entry.Is(fetches) {
		files.Obstacles = append(files.Obstacles, Obstacle{Code: noTarget, Span: c.Span})
	}
	return files
}

// unixPrograms are the aliases that run a program outside Windows, for which any value may be a path.
const unixPrograms = "ls cat rm rmdir cp mv mkdir md tee"

func (c *Command) bind(entry Entry, anyValue bool) (files Files) {
	obstruct := func(code string, w Word) {
		files.Obstacles = append(files.Obstacles, Obstacle{Code: code, Span: w.Span, Name: c.Name.Value})
	}
	skipsAddress := entry.Is(fetches)
	for i := 0; i < len(c.Args); i++ {
		arg := c.Args[i]
		value, name, mark := arg, "", byte('@')
		if arg.Kind == Parameter {
			value = c.valueOf(i)
			name, mark = entry.resolve(arg.parameter())
			files.given = append(files.given, name)
		}
		switch {
		case arg.Kind != Parameter && skipsAddress:
			skipsAddress = false
			continue
		case mark == '?':
			if obstruct(unknownParameter, arg); arg.Attached != nil {
				files.Paths = append(files.Paths, value)
			}
			continue
		case mark == ' ' || value.Span.Empty():
			continue
		case arg.Kind == Parameter && arg.Attached == nil:
			i++
		}
		leavesFolder := strings.ContainsAny(value.Value, `/\`)
		switch {
		case value.Kind != Literal, arg.Attached != nil && strings.ContainsAny(value.Value, "$,`"):
			obstruct(unreadableValue, value)
		case name == "name" && mark == '@' && leavesFolder:
			obstruct(unreadableValue, value)
			continue
		case name == "filter" && leavesFolder:
			obstruct(leavingFilter, value)
		}
		if mark == '@' || anyValue {
			files.Paths = append(files.Paths, value)
		}
	}
	return files
}

// resolve finds the one parameter that a name abbreviates. The mark is '@' for a path, '=' for another
// value, ' ' for a switch, and '?' if there is no such parameter or more than one.
func (e Entry) resolve(written string) (name string, mark byte) {
	known := e.parameters + " " + commonSwitches + " " + commonValued
	if e.Is(Writes) {
		known += " whatif confirm"
	}
	if ascii.Listed("pspath lp", written) && ascii.Listed(known, "literalpath@") {
		written = "literalpath"
	}
	matches := 0
	for parameter := range strings.FieldsSeq(known) {
		full := strings.Trim(parameter, "!=@")
		if !strings.HasPrefix(full, written) {
			continue
		}
		if name, mark = full, parameter[len(parameter)-1]; mark != '=' && mark != '@' {
			mark = ' '
		}
		if matches++; full == written {
			return name, mark
		}
	}
	if matches != 1 {
		return "", '?'
	}
	return name, mark
}

// mayFeed reports whether the paths that c pipes into a cmdlet are ones that have been checked.
func (c *Command) mayFeed(receiver Entry) bool {
	entry := c.Entry()
	if entry.Name != "Get-ChildItem" || receiver.Is(takesListing) {
		return entry.Is(yields)
	}
	listing := c.bind(entry, false)
	elsewhere := slices.ContainsFunc(listing.Paths, func(w Word) bool { return w.Value != "." })
	return receiver.Name == "Select-String" && !listing.Has("include") && !listing.Has("exclude") &&
		(!elsewhere || !listing.Has("recurse") && !listing.Has("depth"))
}

// Creates reports whether the command can put a file in place.
func (e Entry) Creates() bool { return e.Is(Writes) && !e.Is(erases) }

// Removed returns what a `cmd /c` command would remove with rd, rmdir, del or erase.
func (c *Command) Removed() (operands []string) {
	if c.Canonical() != "cmd" {
		return nil
	}
	for _, command := range strings.FieldsFunc(strings.Join(values(c.Args), " "), func(r rune) bool { return r == '&' || r == '|' }) {
		words := slices.DeleteFunc(strings.Fields(command), func(word string) bool { return word[0] == '/' })
		if len(words) > 0 && ascii.Listed("rd rmdir del erase", strings.ToLower(words[0])) {
			operands = append(operands, words[1:]...)
		}
	}
	return operands
}
