package extension

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
)

// manifestFault names what keeps a plugin with this manifest from loading, or returns "". Claude Code
// forgives a wrong author, description and the like.
func manifestFault(manifest *jsontree.Value) string {
	const file = "plugin.json"
	if manifest.Kind() != jsontree.Object {
		return file
	}
	if name := manifest.Get("name").Str(); name == "" || strings.Contains(name, " ") {
		return file + ": name"
	}
	for _, member := range manifest.Members() {
		if !fitsManifest(member.Key, manifest.Get(member.Key)) {
			return file + ": " + member.Key
		}
	}
	return ""
}

func fitsManifest(key string, value *jsontree.Value) bool {
	switch key {
	case "version":
		return value.Kind() == jsontree.String
	case "defaultEnabled":
		return value.Kind() == jsontree.Boolean
	case "dependencies":
		return value.Kind() == jsontree.Array
	case "settings":
		return value.Kind() == jsontree.Object
	case "userConfig":
		return isMapOf(key, value)
	}
	suffix, takesPaths := pathSuffixes[key]
	return !takesPaths || !slices.ContainsFunc(oneOrMany(value), func(item *jsontree.Value) bool {
		isPath := strings.HasPrefix(item.Str(), "./") && strings.HasSuffix(item.Str(), suffix) || key == "skills" && item.Str() == "."
		return !isPath && !isMapOf(key, item)
	})
}

// pathSuffixes gives each key that takes paths the ending that they need.
var pathSuffixes = map[string]string{
	"agents": ".md", "commands": "", "skills": "", "outputStyles": "", "hooks": ".json", "mcpServers": "", "lspServers": ".json",
}

// isMapOf reports whether a value spells out, by name, what the manifest's key holds.
func isMapOf(key string, value *jsontree.Value) bool {
	return value.Kind() == jsontree.Object && !slices.ContainsFunc(value.Members(), func(m jsontree.Member) bool { return !isDefinition(key, m.Value) })
}

func isDefinition(key string, value *jsontree.Value) bool {
	has := func(field string) bool { return value.Get(field) != nil }
	switch key {
	case "hooks":
		return true // they are judged as a settings file's are
	case "commands":
		return has("source") || has("content")
	case "mcpServers":
		return has("command") || has("type")
	case "lspServers":
		return has("command") && has("extensionToLanguage")
	case "userConfig":
		isStrange := func(m jsontree.Member) bool { return !ascii.Listed(optionFields, m.Key) }
		return has("title") && has("description") && ascii.Listed(optionTypes, value.Get("type").Str()) && !slices.ContainsFunc(value.Members(), isStrange)
	}
	return false
}

const (
	optionFields = "type title description sensitive required default multiple min max options"
	optionTypes  = "string number boolean directory file"
)

// redefines reports whether a marketplace's entry claims to be a plugin's whole definition, which a manifest then contradicts.
func redefines(entry *jsontree.Value) bool {
	return entry.Get("strict").False() && slices.ContainsFunc(entry.Members(), func(m jsontree.Member) bool {
		return ascii.Listed("agents commands hooks outputStyles skills", m.Key)
	})
}
