package reference

import (
	_ "embed" // the draws
	"fmt"
	"strings"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Draw is the engine's score on fresh calls under one client, before anything was fixed for them.
type Draw struct {
	Seed   int
	Client scenario.Client
	Tally
	// Public counts those of the calls that came from other people's transcripts.
	Public Tally
	// PowerShell is true for a draw of PowerShell calls alone.
	PowerShell bool
}

//go:embed draws.jsonl
var draws string

// LastDraws returns the latest draw in draws.jsonl for each client that has one, and then PowerShell's.
func LastDraws() ([]Draw, error) {
	latest := map[scenario.Client]Draw{}
	var inPowerShell []Draw
	for line := range strings.Lines(draws) {
		v, err := jsontree.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("draws.jsonl: %w", err)
		}
		client := scenario.Client(v.Get("client").Str())
		if draw := (Draw{v.Get("seed").Int(), client, readTally(v), readTally(v.Get("public")), v.Get("powershell").True()}); draw.PowerShell {
			inPowerShell = []Draw{draw}
		} else {
			latest[client] = draw
		}
	}
	var all []Draw
	for _, client := range scenario.Clients() {
		if draw, found := latest[client]; found {
			all = append(all, draw)
		}
	}
	return append(all, inPowerShell...), nil
}

// JSON returns the draw as a line of draws.jsonl.
func (d Draw) JSON() *jsontree.Value {
	line := jsontree.NewObject().Set("seed", jsontree.NewInt(d.Seed)).SetString("version", engine.Version).SetString("client", string(d.Client))
	if d.PowerShell {
		line.Set("powershell", jsontree.NewBool(true))
	}
	return d.addTo(line).Set("public", d.Public.addTo(jsontree.NewObject()))
}

func readTally(v *jsontree.Value) Tally {
	count := func(key string) int { return v.Get(key).Int() }
	return Tally{count("calls"), count("agreed"), count("unknown"), count("falseComfort"), count("falseBlock")}
}

func (t Tally) addTo(v *jsontree.Value) *jsontree.Value {
	return v.Set("calls", jsontree.NewInt(t.Calls)).Set("agreed", jsontree.NewInt(t.Agreed)).Set("unknown", jsontree.NewInt(t.Unknown)).
		Set("falseComfort", jsontree.NewInt(t.FalseComfort)).Set("falseBlock", jsontree.NewInt(t.FalseBlock))
}
