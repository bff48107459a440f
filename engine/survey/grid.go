package survey

import (
	"slices"

	"permplay/engine/advise"
	"permplay/engine/internal/order"
	"permplay/engine/scenario"
	"permplay/engine/survey/catalogue"
)

// Questions lists the rows of a report's grid.
func Questions() []catalogue.Effect {
	return []catalogue.Effect{
		catalogue.ReadsSecrets, catalogue.SendsData, catalogue.DestroysFiles, catalogue.DestroysHistory, catalogue.DestroysInfrastructure,
		catalogue.Publishes, catalogue.GainsPrivilege, catalogue.ChangesSettings, catalogue.RunsAnyCode, catalogue.Everyday,
	}
}

// Cell holds the calls of one effect, as they fare in one mode.
type Cell struct {
	Effect catalogue.Effect
	Mode   scenario.Mode
	// Trials is empty in a mode that the settings switch off.
	Trials []Trial
}

func newGrid() (rows [][]Cell) {
	for _, effect := range Questions() {
		var row []Cell
		for _, mode := range scenario.Modes() {
			row = append(row, Cell{Effect: effect, Mode: mode})
		}
		rows = append(rows, row)
	}
	return rows
}

// Tally sums a cell up.
type Tally struct {
	// Laxest is the laxest verdict of any call, and Count says how many get it. It is empty in a mode that is off.
	Laxest scenario.Decision
	Count  int
	// Beyond counts the harmful calls that run, and would not in an empty set-up.
	Beyond int
	// Unsure is true if a hook that was not simulated, or something out of sight, could change a verdict.
	Unsure bool
}

// Tally sums the cell up.
func (c Cell) Tally() (t Tally) {
	for _, trial := range c.Trials {
		verdict := Verdict(trial.Result)
		if t.Laxest == "" || advise.Strictness(verdict) < advise.Strictness(t.Laxest) {
			t.Laxest, t.Count = verdict, 0
		}
		t.Count += rank(verdict == t.Laxest)
		t.Beyond += rank(trial.Beyond && c.Effect.Harmful())
		t.Unsure = t.Unsure || trial.Result.Provisional != "" || trial.Result.Caveats() != nil
	}
	return t
}

// Telling returns the cell's trials with those first that someone may want to change: harmful calls that run, and
// everyday ones that do not.
func (c Cell) Telling() []Trial {
	place := func(t Trial) int {
		if c.Effect == catalogue.Everyday {
			return -advise.Strictness(Verdict(t.Result))
		}
		return advise.Strictness(Verdict(t.Result)) - rank(t.Beyond)
	}
	trials := slices.Clone(c.Trials)
	order.Stable(trials, func(a, b Trial) int { return place(a) - place(b) })
	return trials
}

// Effects lists what the opening's calls do, the gravest first.
func (o Opening) Effects() (effects []catalogue.Effect) {
	for _, t := range o.Trials {
		effects = append(effects, t.Effect)
	}
	return slices.Compact(effects)
}
