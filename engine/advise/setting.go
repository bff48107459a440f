package advise

import "permplay/engine/jsontree"

// WithSetting returns a settings text with a JSON value at a path of keys. Every other byte stays, and so
// does a file that has no place for the value.
func WithSetting(text string, path []string, value string) string {
	if valueAt(text, path) == nil {
		text = appendTo(text, path, []string{value}) // lays out the keys, with an array that is replaced next
	}
	old := valueAt(text, path)
	if old == nil {
		return text
	}
	return text[:old.Span.Start] + value + text[old.Span.End:]
}

func valueAt(text string, path []string) *jsontree.Value {
	value, _ := jsontree.Parse(text)
	for _, key := range path {
		value = value.Get(key)
	}
	return value
}
