package view

import (
	"slices"
	"strconv"

	"permplay/engine"
	"permplay/engine/scenario"
)

// drawnRow is a call's slots, kept so that an edit to one call of thousands draws only that one.
type drawnRow struct {
	from  rowSource
	slots [3]HTML
	names [3]string
}

// rowSource is all that a row's slots depend on. A changed call or policy gives a new result.
type rowSource struct {
	result                           *engine.Result
	was                              scenario.Decision
	shown, goals, full, long, byMode bool
}

func (w *Workbench) addRows(slots Slots) {
	kept, long := min(len(w.rows), len(w.Results)), w.isLong()
	w.rows = slices.Delete(w.rows, kept, len(w.rows))
	for i, result := range w.Results {
		if i >= kept {
			n := strconv.Itoa(i)
			w.rows = append(w.rows, drawnRow{names: [...]string{"verdict." + n, "flags." + n, "note." + n}})
		}
		row := &w.rows[i]
		if from := (rowSource{result, w.Was[i], w.Options.Shows(i), w.Options.Goals, w.Options.Full, long, w.ByMode[i] != nil}); from != row.from {
			row.from, row.slots = from, [...]HTML{w.drawVerdict(i), w.drawFlags(i), w.drawNote(i)}
		}
		for at, html := range row.slots {
			if html != "" {
				slots[row.names[at]] = html
			}
		}
	}
}
