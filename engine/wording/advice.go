package wording

import (
	"strings"

	"permplay/engine/advise"
	"permplay/engine/settings"
)

// Note words one piece of advice.
func (c Catalogue) Note(n advise.Note) Message {
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = Clip(arg, 2*QuoteLength)
	}
	return c.Say(n.Code, args...)
}

// Finding words a finding of the check-up: what is wrong, and what it costs or what to write instead.
func (c Catalogue) Finding(f advise.Finding) []Message {
	sentences := []Message{c.Note(f.Note)}
	if f.Cost != "" {
		sentences = c.Problem(f.Source.File, settings.Problem{Code: f.Code, Args: f.Args, Cost: f.Cost})
	}
	return append(sentences, c.meant(f.Rule, f.Meant)...)
}

// NearMiss words a near miss: the rule, why it does not match, and what would.
func (c Catalogue) NearMiss(miss advise.NearMiss) []Message {
	opening := c.Say("advice.misses."+string(miss.Rule.List), Clip(miss.Rule.Text, 2*QuoteLength))
	return append([]Message{opening, c.Note(miss.Note)}, c.meant(miss.Rule, miss.Meant)...)
}

// ReachCaveats words what a reach's samples do not show: rare options that start a program, and unknown programs.
func (c Catalogue) ReachCaveats(reach advise.Reach) (sentences []Message) {
	for _, command := range reach.Launches {
		sentences = append(sentences, c.Say("advice.reach.launches", command))
	}
	for _, program := range reach.Unknown {
		sentences = append(sentences, c.Say("advice.reach.unknown", Clip(program, QuoteLength)))
	}
	return sentences
}

// meant says what to write in a rule's place, or beside it if the rule is among the texts.
func (c Catalogue) meant(r *settings.Rule, texts []string) []Message {
	key := "advice.write"
	if r != nil && len(texts) > 1 && texts[0] == r.Text {
		key, texts = "advice.add", texts[1:]
	}
	if len(texts) == 0 {
		return nil
	}
	return []Message{c.Say(key, Clip(strings.Join(texts, ", "), 3*QuoteLength))}
}
