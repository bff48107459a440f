package mask

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/internal/order"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// masker goes through every field of a scenario: first to learn its secrets, and then to replace them.
type masker struct {
	needs *needs
	// known holds the secrets, and doubted the literals that might be.
	known, doubted knownSecrets
	people         people
	revealed       []string
	stems          map[string]bool
	round          int
	placeholders   map[string]string
	taken          map[string]bool
	lastNumber     int
	made           []Masking
	// field and item say where the masker is, and tool in which tool's call.
	field, item, tool string
}

func newMasker(s *scenario.Scenario, revealed []string) *masker {
	return &masker{
		placeholders: map[string]string{}, taken: map[string]bool{}, stems: map[string]bool{}, revealed: revealed,
		people: people{map[string]string{}, map[string]bool{}, disk.New(s).Windows},
	}
}

// learn finds the secrets, the people, and which placeholders are in use.
func (m *masker) learn(versions []*scenario.Scenario) {
	m.needs, m.known, m.doubted = findNeeds(versions...), knownSecrets{}, knownSecrets{whole: true}
	for _, s := range versions {
		m.scenario(s)
		if name := baseName(s.Home); name != s.Home && isPersonal(name) && !isCommonWord(name) {
			m.doubted.learn(name) // a home need not lie in /home or /Users
		}
	}
	for _, name := range m.people.users {
		if !isCommonWord(name) {
			m.doubted.learn(name)
		}
	}
	m.known.seal()
	m.doubted.seal()
}

func (m *masker) scenario(original *scenario.Scenario) *scenario.Scenario {
	s := original.Clone()
	for _, scope := range scenario.Scopes() {
		if text, present := s.Settings[scope]; present {
			m.field, m.item = "settings", string(scope)
			s.Settings[scope] = m.replace(text, m.documentHits(text, section{inSettings: true}, 0))
		}
	}
	for i, call := range s.Calls {
		m.field, m.item = "calls", strconv.Itoa(i+1)
		s.Calls[i] = m.call(call)
	}
	for i, variable := range s.Variables {
		m.field, m.item = "variables", strconv.Itoa(i+1)
		s.Variables[i] = m.replace(variable, m.dotenvHits(variable))
	}
	m.list("allowedTools", s.AllowedTools)
	m.list("disallowedTools", s.DisallowedTools)
	m.list("addDirs", s.AddDirs)
	m.list("alwaysAsk", s.AlwaysAsk)
	m.list("absent", s.Absent)
	m.field, m.item = "folders", ""
	for _, place := range []*string{&s.Home, &s.Cwd, &s.ConfigDir, &s.FlagFile, &s.LocalFile, &s.Skill, &s.Subagent, &s.GitBranch} {
		*place = m.text(*place)
	}
	if s.GitRoot != nil {
		s.GitRoot = new(m.text(*s.GitRoot))
	}
	s.Files = m.paths("files", s.Files, m.file)
	s.Symlinks = m.paths("symlinks", s.Symlinks, func(_, target string) string { return m.text(target) })
	for i := range s.HookOutcomes {
		o := &s.HookOutcomes[i]
		m.field, m.item = "hookOutcomes", strconv.Itoa(i+1)
		o.Hook, o.Stdout, o.Stderr = m.read(o.Hook, shell), m.text(o.Stdout), m.text(o.Stderr)
		if o.Call != nil {
			o.Call = new(m.call(*o.Call))
		}
		if o.Extra != nil {
			o.Extra = m.value(o.Extra, section{})
		}
	}
	for i := range s.Extra {
		m.field, m.item = "other", ""
		m.item = m.text(s.Extra[i].Key)
		if was := pinned(original); was != nil && s.Extra[i].Value == original.Get("baseline") {
			s.Extra[i].Value = m.scenario(was).WithoutCalls()
		} else {
			copy(s.Extra[i:], m.members(s.Extra[i:i+1]))
		}
	}
	return s
}

func (m *masker) call(call scenario.Call) scenario.Call {
	m.tool = call.Tool
	call.Tool, call.Input = m.text(call.Tool), m.value(call.Input, section{inInput: true})
	call.Extra, m.tool = m.members(call.Extra), ""
	return call
}

func (m *masker) text(text string) string { return m.read(text, prose) }

func (m *masker) read(text string, how syntax) string {
	return m.replace(text, m.textHits(text, how, 0))
}

func (m *masker) list(field string, texts []string) {
	for i, text := range texts {
		m.field, m.item = field, strconv.Itoa(i+1)
		texts[i] = m.read(text, shell)
	}
}

func (m *masker) paths(field string, texts map[string]string, mask func(name, text string) string) map[string]string {
	masked := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		m.field, m.item = field, ""
		m.item = m.text(name)
		masked[m.item] = mask(name, texts[name])
	}
	return masked
}

func (m *masker) file(name, text string) string {
	switch base := baseName(name); {
	case isSettingsFile(name):
		return m.replace(text, m.documentHits(text, section{inSettings: true}, 0))
	case isDefinition(name):
		return m.replace(text, m.definitionHits(text))
	case !m.needs.files[name]:
		return m.replace(text, m.contentHits(text, span.Span{End: len(text)}))
	case strings.HasPrefix(base, ".env"), strings.HasSuffix(base, ".env"):
		return m.replace(text, m.dotenvHits(text))
	}
	return m.read(text, syntaxOfFile(name, text))
}

func (m *masker) members(members []jsontree.Member) []jsontree.Member {
	if len(members) == 0 {
		return members
	}
	return m.value(jsontree.NewObject(members...), section{}).Members()
}

// value masks a tree by way of its text, so that settings files and all other JSON take one path.
func (m *masker) value(v *jsontree.Value, root section) *jsontree.Value {
	text := v.Compact()
	masked := m.replace(text, m.documentHits(text, root, 0))
	if masked == text {
		return v
	}
	parsed, err := jsontree.Parse(masked)
	if err != nil { // nested too deep to read back, so no link could hold it either
		return jsontree.NewObject()
	}
	return parsed
}

// replace puts a placeholder in the place of each hit. Hits that overlap become one.
func (m *masker) replace(text string, hits []hit) string {
	if !m.known.sealed {
		for _, where := range Placeholders(text) {
			m.taken[where.In(text)] = true
		}
		return text
	}
	order.Stable(hits, func(a, b hit) int { return cmp.Or(a.Span.Start-b.Span.Start, b.Span.End-a.Span.End) })
	var masked strings.Builder
	done, line := 0, 1
	for _, h := range hits {
		if h.Span.Start >= done {
			kept := span.Span{Start: done, End: h.Span.Start}.In(text)
			line += strings.Count(kept, "\n")
			masked.WriteString(kept)
			masked.WriteString(m.record(h, line, h.Span.In(text)))
			done = h.Span.Start
		}
		if h.Span.End > done {
			line += strings.Count(text[done:h.Span.End], "\n")
			done = h.Span.End
		}
	}
	return masked.String() + text[done:]
}

// record notes a hit, and returns the text that takes its place.
func (m *masker) record(h hit, line int, source string) string {
	// A rule writes "\(" where the command has "(".
	secret := strings.ReplaceAll(h.value, `\`, "")
	for m.placeholders[secret] == "" {
		m.lastNumber++
		if next := Placeholder(m.lastNumber); !m.taken[next] {
			m.placeholders[secret] = next
		}
	}
	if m.field != "settings" && m.field != "files" || h.Kind == FileContent {
		line = 0
	}
	placeholder := m.placeholders[secret]
	isRevealed := slices.Contains(m.revealed, placeholder)
	if !isRevealed || m.round == 0 {
		m.made = append(m.made, Masking{h.Kind, m.field, m.item, line, h.name, h.value, placeholder})
	}
	switch {
	case isRevealed:
		return source
	case h.isDashed:
		return dashed(placeholder)
	}
	return h.before + placeholder + h.after
}
