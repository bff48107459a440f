package advise

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/settings"
)

// maxStrays bounds the unknown and repeated keys that are examined in one object.
const maxStrays = 20

// checkKeys looks for keys that do nothing, at the top level and in the objects that bear on permissions.
// A key that is merely unknown is left alone: every release brings new ones.
func (c *checkUp) checkKeys(source *settings.Source) {
	for _, path := range [...][]string{nil, {"permissions"}, {"hooks"}, {"sandbox"}} {
		object := source.Setting(path...)
		if object.Kind() != jsontree.Object {
			continue
		}
		known, strays := keyNames(path...), 0
		last := make(map[string]*jsontree.Value, len(object.Members()))
		for _, member := range object.Members() {
			last[member.Key] = member.Value
		}
		for _, member := range object.Members() {
			f := Finding{Severity: Error, Source: source, Span: member.KeySpan}
			switch {
			case strays == maxStrays:
			case last[member.Key] != member.Value:
				f.Note, strays = note("key.repeated", member.Key), strays+1
			case !slices.Contains(known, member.Key):
				f, strays = strayKey(f, member.Key, path, known, last), strays+1
			}
			if f.Code != "" {
				// This says more than the file's own problem with the key, such as an unknown hook event.
				c.findings = slices.DeleteFunc(c.findings, func(old *Finding) bool { return old.Source == source && old.Span == f.Span })
				c.add(f)
			}
		}
	}
}

// otherNames gives the permissions key that people mean by a name from elsewhere.
var otherNames = [...][2]string{
	{"allowedTools", "allow"}, {"allowed", "allow"}, {"disallowedTools", "deny"}, {"deniedTools", "deny"}, {"denied", "deny"}, {"block", "deny"},
}

// strayKey fills in the finding for an unknown key, if it is a known one misspelt or misplaced.
func strayKey(f Finding, key string, path, known []string, siblings map[string]*jsontree.Value) Finding {
	meant, inPermissions := nearest(key, known), slices.Equal(path, []string{"permissions"})
	for _, pair := range otherNames {
		if key == pair[0] && inPermissions {
			meant = pair[1]
		}
	}
	switch {
	case strings.IndexAny(key, "_/#") == 0: // a key that is switched off, or a comment
	case meant != "":
		if f.Note = note("key.misspelt", key, meant); siblings[meant] == nil {
			f.Fix = Fix{Note: note("fix.repair"), Edits: []Edit{{Scope: f.Source.Scope, At: f.Span, New: []string{jsontree.Quote(meant)}}}}
			// The right key with the wrong type of value would lose the whole file.
			if !settings.Read(f.Source.Scope, splice(f.Source.Text, []*Edit{&f.Fix.Edits[0]})).Loaded {
				f.Fix = Fix{}
			}
		}
	case path == nil && ascii.Listed("defaultMode additionalDirectories disableBypassPermissionsMode", key):
		f.Note = note("key.outside", key)
	case inPermissions && ascii.Listed("hooks sandbox allowManagedPermissionRulesOnly", key):
		f.Note = note("key.inside", key)
	}
	return f
}

func keyNames(path ...string) []string {
	var names []string
	for _, key := range settings.Keys(path...) {
		names = append(names, key.Name)
	}
	return names
}
