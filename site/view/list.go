package view

import (
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
)

const (
	// longList is the number of calls from which the playground's list gets its counts, filter and groups.
	longList  = 12
	maxGroups = 50
)

// Listing says which calls of a long list show. It hides rows, and never changes their order.
type Listing struct {
	// Text holds words that a call's tool or main input must all have, in any case.
	Text    string
	Verdict scenario.Decision
	// Grouped lists the causes, and Cause is the value of the one that was opened.
	Grouped bool
	Cause   string
}

func (w *Workbench) isLong() bool {
	return w.Options.Full && len(w.Scenario.Calls) >= longList && len(w.Options.Hidden) == 0
}

// ComparesModes reports whether a call is shown under all modes. In a long list, they all are.
func (w *Workbench) ComparesModes(call int) bool {
	o := &w.Options
	return o.Modes && o.Shows(call) && (!o.Full || call == o.Selected || w.isLong())
}

func (w *Workbench) drawListTools(slots Slots) HTML {
	label := w.Words.Text("list.filter")
	return Tag("div", "list-tools").Of(
		Tag("input", "field").Attr("type", "search").Attr("placeholder", label).Attr("aria-label", label).Void(),
		slots.draw("div", "", "list"))
}

// drawList draws what stands over a long list. Each of its controls counts the calls that those before it let
// through. data-shown has a digit for each call, which is 0 for one to hide.
func (w *Workbench) drawList() HTML {
	if !w.isLong() {
		return ""
	}
	listing := w.Options.Listing
	calls := w.matching(strings.Fields(strings.ToLower(listing.Text)))
	drawn := w.drawCounts(calls) + Action("list-group", "chip").Attr("aria-pressed", strconv.FormatBool(listing.Grouped)).Of(w.Phrase("list.group"))
	if listing.Verdict != "" {
		calls = slices.DeleteFunc(calls, func(i int) bool { return settled(w.Results[i]) != listing.Verdict })
	}
	if listing.Grouped {
		groups := w.groups(calls)
		drawn += w.drawGroups(groups)
		if at := slices.IndexFunc(groups, func(g *group) bool { return g.value() == listing.Cause }); at >= 0 {
			calls = groups[at].calls
		}
	}
	var shown []byte
	if len(calls) < len(w.Results) {
		shown = slices.Repeat([]byte{'0'}, len(w.Results))
		for _, i := range calls {
			shown[i] = '1'
		}
	}
	showing := Tag("p", "list-showing").Attr("data-shown", string(shown)).Of(
		w.Phrase("list.showing", strconv.Itoa(len(calls)), strconv.Itoa(len(w.Results))), Action("list-all", "chip").Of(w.Phrase("list.all")))
	return drawn + when(shown != nil, showing) + w.drawModeColumns(calls)
}

// settled is a result's verdict, or "" while it waits for a hook.
func settled(r *engine.Result) scenario.Decision { return when(len(r.Needs) == 0, r.Decision()) }

func (w *Workbench) matching(words []string) []int {
	calls := make([]int, 0, len(w.Results))
	for i, call := range w.Scenario.Calls {
		var text string
		if len(words) > 0 {
			text = strings.ToLower(call.Tool + " " + call.Subject())
		}
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			calls = append(calls, i)
		}
	}
	return calls
}

func (w *Workbench) drawCounts(calls []int) HTML {
	counts, chosen := map[scenario.Decision]int{}, w.Options.Listing.Verdict
	for _, i := range calls {
		counts[settled(w.Results[i])]++
	}
	var buttons HTML
	for _, d := range scenario.Decisions() {
		if counts[d] > 0 || d == chosen {
			buttons += Action("list-verdict", "verdict "+tone(d)).Attr("value", string(d)).Attr("aria-pressed", strconv.FormatBool(d == chosen)).
				Text(w.Words.Verdict(d) + " " + strconv.Itoa(counts[d]))
		}
	}
	return Tag("div", "list-counts").Attr("role", "group").Attr("aria-label", w.Words.Text("list.verdicts")).Of(buttons)
}

// group is the calls that have one verdict for one cause.
type group struct {
	groupKey
	calls []int
}

type groupKey struct {
	verdict scenario.Decision
	advise.Ground
}

func (k groupKey) value() string { return string(k.verdict) + " " + string(k.Reason) + " " + k.About }

// groups puts the largest first.
func (w *Workbench) groups(calls []int) (groups []*group) {
	known := map[groupKey]*group{}
	for _, i := range calls {
		r := w.Results[i]
		if settled(r) == "" || isBlank(r.Call) {
			continue
		}
		key := groupKey{r.Decision(), advise.GroundOf(r, r.Steps[r.Cause])}
		g := known[key]
		if g == nil {
			g = &group{groupKey: key}
			known[key], groups = g, append(groups, g)
		}
		g.calls = append(g.calls, i)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return len(b.calls) - len(a.calls) })
	return groups
}

func (w *Workbench) drawGroups(groups []*group) HTML {
	var items []HTML
	for _, g := range groups[:min(len(groups), maxGroups)] {
		share := strconv.Itoa(100 * len(g.calls) / len(groups[0].calls))
		items = append(items, Action("list-cause", tone(g.verdict)).Attr("value", g.value()).Attr("style", "--share:"+share+"%").
			Attr("aria-pressed", strconv.FormatBool(g.value() == w.Options.Listing.Cause)).Of(w.Badge(g.verdict),
			Tag("span", "").Of(Markup(w.Words.Ground(g.Ground, w.Results[g.calls[0]]))), Tag("b", "").Text(strconv.Itoa(len(g.calls)))))
	}
	if rarer := len(groups) - maxGroups; rarer > 0 {
		items = append(items, Tag("p", "aside").Of(Markup(w.Words.Count("list.moreCauses", rarer))))
	}
	return Tag("div", "list-groups").Attr("role", "group").Attr("aria-label", w.Words.Text("list.causes")).Around(items...)
}
