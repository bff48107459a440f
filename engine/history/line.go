package history

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// line is what counts of one line of a transcript. The format is not documented, so every key is optional.
type line struct {
	session, time, folder, mode, entrypoint, version string
	items                                            []item
	decision                                         decision
	denialKind                                       string
}

// item is a tool_use or a tool_result. Its slices are good until the next line is read.
type item struct {
	kind, id, name string
	input, content []byte
	isError        bool
}

// decision is what recent releases record beside a result.
type decision struct{ verdict, source, reasonType, ruleSource string }

// lineReader picks those keys out of a line and skips the rest, which is nearly all of it.
type lineReader struct {
	jsontext.Decoder
	text, shortened []byte
	buffer          bytes.Buffer
	failed          bool
}

// read reports whether the text is one whole JSON object, and no more.
func (r *lineReader) read(text []byte, l *line) bool {
	text = shorten(text, &r.shortened)
	r.text, r.buffer, r.failed = text, *bytes.NewBuffer(text), false
	r.Reset(&r.buffer, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	*l = line{items: l.items[:0]}
	texts := func(key []byte) *string {
		switch string(key) {
		case "sessionId", "session_id":
			return &l.session
		case "timestamp":
			return &l.time
		case "cwd":
			return &l.folder
		case "permissionMode":
			return &l.mode
		case "entrypoint":
			return &l.entrypoint
		case "version":
			return &l.version
		case "toolDenialKind":
			return &l.denialKind
		}
		return nil
	}
	r.object(func(key []byte) {
		switch field := texts(key); {
		case field != nil:
			*field = r.string()
		case string(key) == "permissionDecision":
			r.decision(&l.decision)
		default:
			r.messages(key, l, 0)
		}
	})
	return !r.failed && int(r.InputOffset()) == len(text)
}

// messages reads message.content, also where a progress line wraps it as data.message.message.content.
func (r *lineReader) messages(key []byte, l *line, depth int) {
	const deepest = 3
	switch name := string(key); {
	case depth < deepest && (name == "message" || name == "data"):
		r.object(func(inner []byte) { r.messages(inner, l, depth+1) })
	case depth > 0 && name == "content" && r.PeekKind() == '[':
		r.each(']', func() { l.items = append(l.items, r.item()) })
	default:
		r.value()
	}
}

func (r *lineReader) item() (it item) {
	r.object(func(key []byte) {
		switch string(key) {
		case "type":
			it.kind = r.string()
		case "id", "tool_use_id":
			it.id = r.string()
		case "name":
			it.name = r.string()
		case "input":
			it.input = r.value()
		case "content":
			it.content = r.value()
		case "is_error":
			it.isError = string(r.value()) == "true"
		default:
			r.value()
		}
	})
	return it
}

func (r *lineReader) decision(d *decision) {
	fields := map[string]*string{"decision": &d.verdict, "source": &d.source, "reasonType": &d.reasonType, "ruleSource": &d.ruleSource}
	r.object(func(key []byte) {
		if field := fields[string(key)]; field != nil {
			*field = r.string()
		} else {
			r.value()
		}
	})
}

// object calls member, which must read one value, for each key. It skips a value that is no object.
func (r *lineReader) object(member func(key []byte)) {
	if r.PeekKind() != '{' {
		r.value()
		return
	}
	r.each('}', func() {
		if key := r.value(); len(key) >= len(`""`) {
			member(key[1 : len(key)-1])
		}
	})
}

func (r *lineReader) each(closing jsontext.Kind, next func()) {
	r.token()
	for !r.failed && r.PeekKind() != closing {
		next()
	}
	r.token()
}

func (r *lineReader) token() {
	_, err := r.ReadToken()
	r.failed = r.failed || err != nil
}

// value returns the next value as it stands in the line. The decoder's own slice is good for one call only.
func (r *lineReader) value() []byte {
	value, err := r.ReadValue()
	if r.failed = r.failed || err != nil; r.failed {
		return nil
	}
	end := int(r.InputOffset())
	return r.text[end-len(value) : end]
}

func (r *lineReader) string() string {
	text, _ := jsontext.AppendUnquote(nil, r.value()) // empty for another kind of value
	return string(text)
}
