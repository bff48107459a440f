//go:build !js

package yaml

import (
	library "go.yaml.in/yaml/v3"

	"permplay/engine/jsontree"
)

// toJSON goes by the syntax tree, because the library's own decoding refuses a key that stands twice.
func toJSON(source string) (converted string, ok bool) {
	var document library.Node
	if library.Unmarshal([]byte(source), &document) != nil {
		return "", false
	}
	if len(document.Content) == 0 {
		return "null", true
	}
	return convert(document.Content[0]).Compact(), true
}

func convert(node *library.Node) *jsontree.Value {
	switch node.Kind {
	case library.MappingNode:
		object := jsontree.NewObject()
		for i := 0; i+1 < len(node.Content); i += 2 {
			object.Set(node.Content[i].Value, convert(node.Content[i+1]))
		}
		return object
	case library.SequenceNode:
		array := jsontree.NewArray()
		for _, item := range node.Content {
			array.Add(convert(item))
		}
		return array
	}
	if node.Alias != nil && node.Alias.Kind == library.ScalarNode { // an alias of a list could expand without bound
		node = node.Alias
	}
	text := node.Value
	if node.Tag == "!!null" {
		text = "null"
	}
	if value, err := jsontree.Parse(text); err == nil && node.Tag != "!!str" {
		return value
	}
	return jsontree.NewString(text)
}
