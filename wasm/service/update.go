package service

import (
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/wording"
	"permplay/site/view"
)

// maxMarks bounds the underlines in one editor.
const maxMarks = 200

// update takes {bench, fresh} and a change (see apply). It answers with the verdicts, and with the
// slots and the files' underlines that differ from its last answer.
// After an error the workbench is gone, and the page must send all of it again, with fresh.
func (s *Service) update(request *jsontree.Value) (*jsontree.Value, error) {
	id := request.Get("bench").Int()
	if request.Get("fresh").True() {
		s.benches[id] = s.newBench()
	}
	b, err := s.bench(request)
	if err != nil {
		return nil, err
	}
	if err := b.apply(request); err != nil {
		delete(s.benches, id)
		return nil, err
	}
	return verdicts(&b.Workbench).Set("slots", b.changedSlots()).Set("marks", b.changedMarks()), nil
}

func (s *Service) closeBench(request *jsontree.Value) (*jsontree.Value, error) {
	delete(s.benches, request.Get("bench").Int())
	return nil, nil
}

func (b *bench) changedSlots() *jsontree.Value {
	slots := b.Slots()
	var changed []jsontree.Member
	for name, html := range slots {
		if html != b.sent[name] {
			changed = append(changed, jsontree.Member{Key: name, Value: jsontree.NewString(string(html))})
		}
	}
	for name, html := range b.sent {
		if _, kept := slots[name]; !kept && html != "" {
			changed = append(changed, jsontree.Member{Key: name, Value: jsontree.NewString("")})
		}
	}
	b.sent = slots
	return jsontree.NewObject(changed...)
}

func (b *bench) changedMarks() *jsontree.Value {
	changed := jsontree.NewObject()
	for _, scope := range scenario.Scopes() {
		source := b.Policy.Sources.In(scope)
		if text, marked := b.marked[scope]; source == nil {
			delete(b.marked, scope)
		} else if !marked || text != source.Text {
			b.marked[scope] = source.Text
			changed.Set(string(scope), b.marks(source.File))
		}
	}
	return changed
}

func (b *bench) marks(file *settings.File) *jsontree.Value {
	marks := jsontree.NewArray()
	for _, p := range file.Problems[:min(len(file.Problems), maxMarks)] {
		severity := "warning"
		if !file.Loaded {
			severity = "error"
		}
		marks.Add(mark(p.Span, severity, wording.Sentences(b.Words.Problem(file, p), view.Markup)))
	}
	return marks
}

// mark returns an underline, in the form of Mark in site/web/src/bench/types.ts.
func mark(at span.Span, severity string, message view.HTML) *jsontree.Value {
	return jsontree.NewObject().Set("start", jsontree.NewInt(at.Start)).Set("end", jsontree.NewInt(at.End)).
		SetString("severity", severity).SetString("html", string(message))
}
