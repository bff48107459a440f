package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/jsontree"
)

// Limits, all far above real use.
const (
	// MaxBytes bounds a scenario's JSON, and so an unpacked link.
	MaxBytes = 16 << 20
	// MaxCalls bounds the calls of one scenario.
	MaxCalls = 10_000
)

// Error names the key of a scenario that is wrong, and what belongs there.
type Error struct {
	Key, Want string
}

func (e *Error) Error() string { return fmt.Sprintf("%s must be %s", e.Key, e.Want) }

// Parse reads a scenario's JSON. A failure is a *jsontree.Error or an *Error.
func Parse(text string) (*Scenario, error) {
	if len(text) > MaxBytes {
		return nil, &Error{"the scenario", fmt.Sprintf("at most %d MiB", MaxBytes>>20)}
	}
	root, err := jsontree.Parse(text)
	if err != nil && strings.Contains(text[:min(len(text), 8)], "\x00") {
		return nil, &Error{"the scenario", "saved as UTF-8, not as UTF-16"}
	} else if err != nil {
		return nil, err
	}
	return FromJSON(root)
}

// FromJSON reads a scenario from parsed JSON.
func FromJSON(root *jsontree.Value) (*Scenario, error) {
	var r reader
	s := &Scenario{}
	for _, member := range r.as("the scenario", root, jsontree.Object).Members() {
		r.member(s, member)
	}
	r.as("calls", root.Get("calls"), jsontree.Array)
	if r.err != nil {
		return nil, r.err
	}
	return s, nil
}

// reader keeps the first error, so that reading can go on in a straight line.
type reader struct{ err *Error }

func (r *reader) fail(key, want string) {
	if r.err == nil {
		r.err = &Error{key, want}
	}
}

func (r *reader) as(key string, v *jsontree.Value, kind jsontree.Kind) *jsontree.Value {
	if v.Kind() != kind {
		r.fail(key, "a JSON "+kind.String())
	}
	return v
}

func (r *reader) member(s *Scenario, m jsontree.Member) {
	key, v := m.Key, m.Value
	switch key {
	case "settings":
		s.Settings = r.settings(v)
	case "calls":
		s.Calls = r.calls(v)
	case "mode":
		var known bool
		if s.Mode, known = ParseMode(v.Str()); !known {
			r.fail(key, fmt.Sprint("one of ", Modes()))
		}
	case "client":
		if s.Client = Client(v.Str()); !slices.Contains(Clients(), s.Client) {
			r.fail(key, fmt.Sprint("one of ", Clients()))
		}
	case "allowedTools":
		s.AllowedTools = r.strings(key, v)
	case "disallowedTools":
		s.DisallowedTools = r.strings(key, v)
	case "addDirs":
		s.AddDirs = r.strings(key, v)
	case "allowBypass":
		s.AllowBypass = r.as(key, v, jsontree.Boolean).True()
	case "skill":
		s.Skill = r.as(key, v, jsontree.String).Str()
	case "subagent":
		s.Subagent = r.as(key, v, jsontree.String).Str()
	case "alwaysAsk":
		s.AlwaysAsk = r.strings(key, v)
	case "home":
		s.Home = r.as(key, v, jsontree.String).Str()
	case "cwd":
		s.Cwd = r.as(key, v, jsontree.String).Str()
	case "gitRoot":
		s.GitRoot = new(r.as(key, v, jsontree.String).Str())
	case "localFile":
		s.LocalFile = r.as(key, v, jsontree.String).Str()
	case "flagFile":
		s.FlagFile = r.as(key, v, jsontree.String).Str()
	case "configDir":
		s.ConfigDir = r.as(key, v, jsontree.String).Str()
	case "absent":
		s.Absent = r.strings(key, v)
	case "trusted":
		s.Trusted = new(r.as(key, v, jsontree.Boolean).True())
	case "localTracked":
		s.LocalTracked = r.as(key, v, jsontree.Boolean).True()
	case "files":
		s.Files = r.texts(key, v)
	case "symlinks":
		s.Symlinks = r.texts(key, v)
	case "filesComplete":
		s.FilesComplete = r.as(key, v, jsontree.Boolean).True()
	case "gitBranch":
		s.GitBranch = r.as(key, v, jsontree.String).Str()
	case "gitClean":
		s.GitClean = new(r.as(key, v, jsontree.Boolean).True())
	case "variables":
		s.Variables = r.strings(key, v)
	case "hookOutcomes":
		s.HookOutcomes = r.hookOutcomes(v)
	default:
		s.Extra = append(s.Extra, m)
	}
}

func (r *reader) settings(v *jsontree.Value) map[Scope]string {
	files := map[Scope]string{}
	for _, m := range r.as("settings", v, jsontree.Object).Members() {
		switch {
		case !slices.Contains(Scopes(), Scope(m.Key)):
			r.fail("settings."+m.Key, fmt.Sprint("named one of ", Scopes()))
		case m.Value.Kind() == jsontree.String:
			files[Scope(m.Key)] = m.Value.Text
		case isIndentable(m.Value):
			files[Scope(m.Key)] = m.Value.Indented() + "\n"
		default:
			files[Scope(m.Key)] = m.Value.Compact() + "\n"
		}
	}
	return files
}

// isIndentable reports whether a settings object is shallow enough to sit inside a scenario, and
// for its indentation not to dwarf it.
func isIndentable(v *jsontree.Value) bool {
	depth, values := v.Size()
	return depth <= jsontree.MaxDepth/2 && depth*values <= MaxBytes/8
}

func (r *reader) calls(v *jsontree.Value) []Call {
	if len(v.List()) > MaxCalls {
		r.fail("calls", fmt.Sprintf("a list of at most %d", MaxCalls))
		return nil
	}
	calls := make([]Call, len(v.List()))
	for i, item := range v.List() {
		if err := calls[i].read(item); err != nil {
			r.fail("calls["+strconv.Itoa(i)+"]"+err.Key, err.Want)
		}
	}
	return calls
}

func (c *Call) read(v *jsontree.Value) *Error {
	var r reader
	for _, m := range r.as("", v, jsontree.Object).Members() {
		switch m.Key {
		case "tool":
			c.Tool = m.Value.Str()
		case "input":
			c.Input = r.as(".input", m.Value, jsontree.Object)
		case "expect":
			if c.Expect = Decision(m.Value.Str()); !slices.Contains(Decisions(), c.Expect) {
				r.fail(".expect", fmt.Sprint("one of ", Decisions()))
			}
		default:
			c.Extra = append(c.Extra, m)
		}
	}
	r.as(".tool", v.Get("tool"), jsontree.String)
	if c.Input == nil {
		c.Input = jsontree.NewObject()
	}
	return r.err
}

func (r *reader) strings(key string, v *jsontree.Value) []string {
	texts := r.as(key, v, jsontree.Array).Strings()
	if len(texts) != len(v.List()) {
		r.fail(key, "a list of strings")
	}
	return texts
}

func (r *reader) texts(key string, v *jsontree.Value) map[string]string {
	texts := map[string]string{}
	for _, m := range r.as(key, v, jsontree.Object).Members() {
		texts[m.Key] = r.as(key+"."+m.Key, m.Value, jsontree.String).Str()
	}
	return texts
}

func (r *reader) hookOutcomes(v *jsontree.Value) []HookOutcome {
	var outcomes []HookOutcome
	for i, item := range r.as("hookOutcomes", v, jsontree.Array).List() {
		key := "hookOutcomes[" + strconv.Itoa(i) + "]."
		outcome := HookOutcome{
			Hook: r.as(key+"hook", item.Get("hook"), jsontree.String).Str(),
			Exit: r.as(key+"exit", item.Get("exit"), jsontree.Number).Int(),
		}
		var extra []jsontree.Member
		for _, m := range item.Members() {
			switch m.Key {
			case "hook", "exit":
			case "call":
				outcome.Call = &Call{}
				if err := outcome.Call.read(m.Value); err != nil {
					r.fail(key+m.Key+err.Key, err.Want)
				}
			case "stdout":
				outcome.Stdout = r.as(key+m.Key, m.Value, jsontree.String).Str()
			case "stderr":
				outcome.Stderr = r.as(key+m.Key, m.Value, jsontree.String).Str()
			default:
				extra = append(extra, m)
			}
		}
		if extra != nil {
			outcome.Extra = jsontree.NewObject(extra...)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}
