package jsontree

import "github.com/go-json-experiment/json/jsontext"

// Compact prints the value on one line. A nil value prints as null.
func (v *Value) Compact() string { return string(v.print(nil, "")) }

// Append is Compact, onto the end of some bytes.
func (v *Value) Append(out []byte) []byte { return v.print(out, "") }

// Indented prints the value as JSON.stringify does with two spaces.
func (v *Value) Indented() string { return string(v.print(nil, "\n")) }

// Quote returns text as a JSON string.
func Quote(text string) string { return string(appendQuoted(nil, text)) }

func appendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // invalid UTF-8 becomes U+FFFD
	return out
}

// print appends the value. margin starts each new line, and is empty for the compact form.
func (v *Value) print(out []byte, margin string) []byte {
	brackets, inner, colon := "[]", "", ":"
	switch v.Kind() {
	case Missing:
		return append(out, "null"...)
	case Null, Boolean, Number:
		return append(out, v.Text...)
	case String:
		return appendQuoted(out, v.Text)
	case Object:
		brackets = "{}"
	case Array:
	}
	count := len(v.items) + len(v.members)
	if count == 0 {
		return append(out, brackets...)
	}
	if margin != "" {
		inner, colon = margin+"  ", ": "
	}
	out = append(out, brackets[0])
	for i := range count {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, inner...)
		if v.kind == Array {
			out = v.items[i].print(out, inner)
			continue
		}
		out = append(appendQuoted(out, v.members[i].Key), colon...)
		out = v.members[i].Value.print(out, inner)
	}
	return append(append(out, margin...), brackets[1])
}
