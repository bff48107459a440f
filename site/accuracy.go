package main

import (
	"fmt"
	"math"
	"strconv"

	"permplay/engine"
	"permplay/engine/link"
	"permplay/engine/reference"
	"permplay/engine/scenario"
	"permplay/engine/tool"
	"permplay/engine/wording"
	"permplay/site/view"
)

// percent rounds down, so that 100% means all.
func percent(part, whole int) string {
	return strconv.FormatFloat(math.Floor(float64(part)*10000/float64(whole))/100, 'f', -1, 64) + "%"
}

// difference is a recorded call on which the engine disagrees.
type difference struct {
	scenario *scenario.Scenario
	call     scenario.Call
	verdict  scenario.Decision
}

// scores is the engine's performance on the recorded cases, measured as the site is built.
type scores struct {
	families    []string
	byFamily    []reference.Tally
	byClient    map[scenario.Client]*reference.Tally
	total       reference.Tally
	differences []difference
}

func (s *site) score() (scores, error) {
	families, err := reference.Families()
	all := scores{byClient: map[scenario.Client]*reference.Tally{}}
	for _, client := range scenario.Clients() {
		all.byClient[client] = &reference.Tally{}
	}
	for _, family := range families {
		var t reference.Tally
		for _, recorded := range family.Recordings() {
			for i, verdict := range s.verdicts(recorded) {
				call := recorded.Calls[i]
				for _, tally := range []*reference.Tally{&t, all.byClient[recorded.StartedBy()], &all.total} {
					tally.Add(verdict, call.Expect)
				}
				if verdict != call.Expect {
					all.differences = append(all.differences, difference{recorded, call, verdict})
				}
			}
		}
		if t.Calls > 0 {
			all.families, all.byFamily = append(all.families, family.Name), append(all.byFamily, t)
		}
	}
	return all, err
}

func figuresRow(name view.HTML, figures ...any) []view.HTML {
	cells := []view.HTML{name}
	for _, figure := range figures {
		cells = append(cells, view.Escape(fmt.Sprint(figure)))
	}
	return cells
}

func (e *edition) clientName(client scenario.Client) view.HTML {
	return e.phrase("accuracy.client." + string(client))
}

func agreementPart(e *edition, _ string) (part, error) {
	all, err := e.site.scores()
	if err != nil {
		return part{}, err
	}
	row := func(name view.HTML, t reference.Tally) []view.HTML {
		return figuresRow(name, percent(t.Agreed, t.Calls), t.Calls, t.Calls-t.Agreed-t.Unknown, t.Unknown)
	}
	table := func(heading string, rows [][]view.HTML) view.HTML {
		return e.table("figures", []string{heading, "accuracy.agreement", "accuracy.calls", "accuracy.wrong", "accuracy.unknown"}, rows)
	}
	var clients, families [][]view.HTML
	for _, client := range scenario.Clients() {
		if t := all.byClient[client]; t.Calls > 0 {
			clients = append(clients, row(e.clientName(client), *t))
		}
	}
	clients = append(clients, row(view.Tag("strong", "").Of(e.phrase("accuracy.all")), all.total))
	for i, name := range all.families {
		families = append(families, row(codeWords(name), all.byFamily[i]))
	}
	summary := e.phrase("accuracy.summary", engine.Version, strconv.Itoa(all.total.Agreed), strconv.Itoa(all.total.Calls))
	byFamily := view.Tag("details", "").Around(view.Tag("summary", "").Of(e.phrase("accuracy.byFamily")), table("accuracy.family", families))
	return plainPart(view.Tag("p", "").Of(summary), table("accuracy.client", clients), byFamily), nil
}

// differencesPart lists every recorded call that the engine gets wrong, whatever its family.
func differencesPart(e *edition, from string) (part, error) {
	all, err := e.site.scores()
	if err != nil || len(all.differences) == 0 {
		return plainPart(view.Tag("p", "").Of(e.phrase("accuracy.noDifferences"))), err
	}
	renderer := e.renderer(from)
	var rows [][]view.HTML
	for _, d := range all.differences {
		alone := d.scenario.Clone()
		alone.Calls, alone.Extra = []scenario.Call{{Tool: d.call.Tool, Input: d.call.Input, Expect: d.call.Expect}}, nil
		fragment, err := link.Encode(alone)
		if err != nil {
			return part{}, err
		}
		open := view.Tag("a", "").Attr("href", renderer.Root+"play/#"+fragment).Of(codeWords(wording.Clip(wording.OneLine(wording.Subject(d.call)), 120)))
		note := view.Tag("div", "").Around(e.phrase(reference.NoteKey(d.scenario)))
		rows = append(rows, []view.HTML{open + note, view.Escape(renderer.Words.Verdict(d.call.Expect)), view.Escape(renderer.Words.Verdict(d.verdict))})
	}
	return plainPart(e.table("", []string{"accuracy.call", "accuracy.recorded", "accuracy.ours"}, rows)), nil
}

func drawPart(e *edition, _ string) (part, error) {
	draws, err := reference.LastDraws()
	var rows [][]view.HTML
	for _, d := range draws {
		name := e.clientName(d.Client)
		if d.PowerShell {
			name += view.Escape(", " + tool.PowerShell)
		}
		rows = append(rows, figuresRow(name, percent(d.Agreed, d.Calls), d.Calls, d.Public.Calls, d.Calls-d.Agreed, d.FalseComfort, d.FalseBlock))
	}
	headings := []string{
		"accuracy.client", "accuracy.agreement", "accuracy.calls", "accuracy.public", "accuracy.missed", "accuracy.falseComfort", "accuracy.falseBlock",
	}
	return plainPart(e.table("figures", headings, rows)), err
}
