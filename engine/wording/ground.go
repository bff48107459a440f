package wording

import (
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
)

// Ground names a cause that several calls share in a few words. The example is the result of one of them.
func (c Catalogue) Ground(ground advise.Ground, example *engine.Result) Message {
	switch key := "ground." + string(ground.Reason); {
	case c.Has(key):
		return c.Say(key, Clip(ground.About, QuoteLength))
	case ground.About != "" && strings.HasPrefix(string(ground.Reason), "rule."):
		return c.Say("ground.rule", Clip(ground.About, QuoteLength))
	}
	return c.Cause(example)
}
