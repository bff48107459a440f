package paste

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// opening returns a text from its first character that is neither blank nor in a comment line.
func opening(text string) string {
	for text = strings.TrimLeft(text, " \t\r\n"); strings.HasPrefix(text, "//"); text = strings.TrimSpace(text) {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

// startsAsJSON tells an object from a shell's `{ a; b; }`.
func startsAsJSON(text string) bool {
	inner, opens := strings.CutPrefix(opening(text), "{")
	word, _, isKey := strings.Cut(opening(inner), ":")
	return opens && (strings.IndexAny(word, "\"}") == 0 || isKey && !strings.ContainsAny(word, " ;\n"))
}

// objects returns the JSON objects of a text: the whole, a list's items, or one on each line.
func objects(text string) (all []*jsontree.Value) {
	if strings.IndexAny(opening(text), `{["`) != 0 {
		return nil
	}
	for line := range strings.Lines(text) {
		if value, err := jsontree.Parse(line); err == nil && line[0] == '{' {
			all = append(all, value)
		}
	}
	if len(all) > 0 {
		return all
	}
	mended, _ := settings.Repair(text)
	root, _ := jsontree.Parse(mended)
	return append(slices.Clone(root.List()), root)
}

// isTranscript goes by keys alone, since it may see only the start of a file.
func isTranscript(text string) bool {
	first, _, _ := strings.Cut(opening(text), "\n")
	return strings.HasPrefix(first, `{"`) && strings.Contains(text, `"type":`) &&
		(strings.Contains(text, `"sessionId":`) || strings.Contains(text, `"parentUuid":`) || strings.Contains(text, `"tool_use"`))
}

// IsScenario tells a scenario's file from settings, which may hold any key, "calls" too.
func IsScenario(text string) bool {
	repaired, _ := settings.Repair(text)
	root, err := jsontree.Parse(repaired)
	if err != nil {
		return strings.Contains(text, `"calls"`) && strings.Contains(text, `"tool"`)
	}
	if root.Get("permissions") != nil || root.Get("hooks") != nil {
		calls := root.Get("calls").List()
		return len(calls) > 0 && calls[0].Get("tool") != nil
	}
	return root.Get("calls") != nil
}

func (r *Reading) readDenials(text string) (found bool) {
	for _, object := range objects(text) {
		if object.Get("subtype").Str() == "init" {
			r.takeSession(object, "permissionMode")
		}
		if denials := object.Get("permission_denials"); denials != nil {
			found, r.Shown.Client = true, scenario.Print
			for _, denial := range denials.List() {
				r.takeCall(denial)
			}
		}
	}
	return found
}

func (r *Reading) readHookInput(text string) bool {
	for _, object := range objects(text) {
		if r.takeCall(object) {
			r.takeSession(object, "permission_mode")
			r.Shown.Subagent = object.Get("agent_type").Str()
			if transcript := object.Get("transcript_path").Str(); strings.Index(transcript, ".claude") > 1 {
				r.Shown.Home = transcript[:strings.Index(transcript, ".claude")-1]
			}
		}
	}
	return len(r.Shown.Calls) > 0
}

func (r *Reading) takeCall(object *jsontree.Value) bool {
	name, input := object.Get("tool_name").Str(), cmp.Or(object.Get("tool_input"), jsontree.NewObject())
	if name == "" || input.Kind() != jsontree.Object {
		return false
	}
	r.add(scenario.Call{Tool: name, Input: input})
	return true
}

func (r *Reading) takeSession(object *jsontree.Value, modeKey string) {
	if cwd := object.Get("cwd").Str(); isAbsolute(cwd) {
		r.Shown.Cwd = cwd
	}
	if mode, known := scenario.ParseMode(object.Get(modeKey).Str()); known {
		r.Shown.Mode = mode
	}
}

// quotedRules puts in quotes a list of rules that has none, as /permissions shows it. A closing wildcard tells it from calls.
func quotedRules(text string) string {
	if !strings.Contains(text, ":*)") && !strings.Contains(text, " *)") {
		return text
	}
	var rules []string
	for line := range strings.Lines(text) {
		line = strings.Trim(line, ", \t\r\n")
		if name, _, _ := strings.Cut(line, "("); tool.IsBuiltIn(name) || tool.IsMCP(name) {
			rules = append(rules, jsontree.Quote(line))
		} else if line != "" {
			return text
		}
	}
	return strings.Join(rules, ",")
}

func (r *Reading) readFragment(text string) bool {
	start := strings.TrimRight(opening(quotedRules(text)), ", \t\r\n")
	if first := strings.Trim(start, "[] \t\r\n"); strings.HasPrefix(first, `"`) {
		name := first[1 : 1+strings.IndexAny(first[1:]+`"`, `("`)]
		if call := scenario.ReadCall(name); call.Subject() == "" {
			start = `"allow": [` + first + "]"
			r.doubt("paste.doubt.list")
		}
	}
	mended, fixes := settings.Repair(start)
	root, _ := jsontree.Parse(mended)
	r.Text = mended
	return len(fixes) > 0 && slices.ContainsFunc(root.Members(), func(m jsontree.Member) bool {
		return slices.ContainsFunc(settings.Keys(), func(known settings.Key) bool { return known.Name == m.Key })
	})
}

// Merge adds a fragment's keys and list entries to a settings file. It fails if either is no JSON object.
func Merge(file, fragment string) (merged string, ok bool) {
	into, _ := jsontree.Parse(file)
	from, _ := jsontree.Parse(fragment)
	if into.Kind() != jsontree.Object || from.Kind() != jsontree.Object {
		return "", false
	}
	return advise.Joined(file, nil, from), true
}
