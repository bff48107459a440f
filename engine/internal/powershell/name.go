package powershell

import (
	"strings"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
)

// WithoutModule drops the `Module\` before a name. A path that starts at a drive, a share or a dot stays whole.
func WithoutModule(name string) string {
	isPath := len(name) > 1 && name[1] == ':' || strings.HasPrefix(name, `\\`) || strings.HasPrefix(strings.TrimLeft(name, "."), `\`) && name[0] == '.'
	if isPath {
		return name
	}
	return name[strings.LastIndexByte(name, '\\')+1:]
}

// Canonical returns the name by which rules know a command: in lower case, without a module or an
// ending such as .exe, and with an alias resolved.
func Canonical(name string) string {
	name = strings.ToLower(WithoutModule(name))
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && !strings.ContainsAny(name, `/\`) && ascii.Listed(".exe .cmd .bat .com", name[dot:]) {
		name = name[:dot]
	}
	if entry := table()[name]; entry != nil {
		return strings.ToLower(entry.Name)
	}
	return name
}

// CanonicalText is Canonical for the first word of a command or of a rule's pattern. The rest goes
// into lower case.
func CanonicalText(text string) string {
	end := strings.IndexAny(text, " \t")
	if end < 0 {
		end = len(text)
	}
	name, rest := strings.ToLower(text[:end]), strings.ToLower(strings.TrimLeft(text[end:], " \t"))
	if !strings.Contains(name, "*") {
		name = Canonical(name)
	}
	if rest == "" {
		return name
	}
	return name + " " + rest
}

// Canonical returns the command's name as rules know it.
func (c *Command) Canonical() string { return Canonical(c.Name.Value) }

// Entry returns what is known of the command.
func (c *Command) Entry() Entry { return Lookup(c.Name.Value) }

// NamesFile reports whether the command names a script or a program by its file, as `.\build.ps1` and
// `npm.cmd` do. It could then be anything, whatever it is called.
func (c *Command) NamesFile() bool {
	return strings.ContainsFunc(c.Name.Value, func(r rune) bool { return oneOf(r, `./\`) || r >= utf8.RuneSelf })
}

// AllowedBy reports whether an allow rule with this first word may cover the command. One that names a
// file needs a rule that starts with that very name.
func (c *Command) AllowedBy(firstWord string) bool {
	return WithoutModule(firstWord) == firstWord && (!c.NamesFile() || strings.EqualFold(firstWord, c.Name.Value))
}

// Readings returns the texts that any rule may match: as written, and with the name made canonical.
func Readings(text string) []string {
	written, canonical := strings.ToLower(text), CanonicalText(text)
	if written == canonical {
		return []string{written}
	}
	return []string{written, canonical}
}

// DenyReadings adds the texts that only deny and ask rules see: with single quotes, without the call
// operator, quotes and redirections, and without git's own options.
func (c *Command) DenyReadings() (readings []string) {
	requoted := values(c.Args)
	for i, arg := range c.Args {
		if arg.Quoted {
			requoted[i] = "'" + arg.Value + "'"
		}
	}
	readings = append(Readings(c.Text), joined(c.Canonical(), requoted))
	for _, tail := range c.tails() {
		name, args := tail.Canonical(), values(tail.Args)
		readings = append(readings, joined(name, args), joined(tail.Name.Value, args))
		if name == "git" {
			readings = append(readings, joined(name, pastGitOptions(args)))
		}
	}
	return readings
}

func joined(name string, args []string) string {
	return strings.ToLower(strings.Join(append([]string{name}, args...), " "))
}

func values(words []Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Value
	}
	return texts
}

// Values returns the command's name and arguments, without their quotes.
func (c *Command) Values() []string { return append([]string{c.Name.Value}, values(c.Args)...) }

// Words returns the command's name and arguments as they are written.
func (c *Command) Words() []string {
	words := []string{c.written(c.Name)}
	for _, arg := range c.Args {
		words = append(words, c.written(arg))
	}
	return words
}

func (c *Command) written(w Word) string {
	return c.Text[w.Span.Start-c.Span.Start : w.Span.End-c.Span.Start]
}

const valuedGitOptions = "-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix"

func pastGitOptions(args []string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if len(args) > 1 && ascii.Listed(valuedGitOptions, args[0]) {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}
