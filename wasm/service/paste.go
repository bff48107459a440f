package service

import (
	"permplay/engine/paste"
	"permplay/wasm/wire"
)

func init() {
	readings := func(p *[]paste.Reading) wire.Form { return wire.List(p, readingForm) }
	define("recognise", wire.Key("text", wire.String[string]), readings, func(_ *Service, text string) ([]paste.Reading, error) {
		return paste.Read(text), nil
	})
	define("merge", (*joining).form, wire.String, (*Service).merge)
}

func readingForm(r *paste.Reading) wire.Form {
	return wire.Named("Reading", wire.Object{
		"kind": wire.OneOf(&r.Kind, paste.Kinds()...), "text": wire.String(&r.Text),
		"shown": wire.Scenario(&r.Shown), "doubts": wire.List(&r.Doubts, wire.String),
	})
}

type joining struct{ file, fragment string }

func (r *joining) form() wire.Form {
	return wire.Object{"file": wire.String(&r.file), "fragment": wire.String(&r.fragment)}
}

// merge answers with a settings file to which a fragment was added.
func (s *Service) merge(r joining) (string, error) {
	merged, ok := paste.Merge(r.file, r.fragment)
	if !ok {
		return "", s.refuse("paste.cannotJoin")
	}
	return merged, nil
}
