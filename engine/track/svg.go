package track

import (
	"cmp"
	"fmt"
	"strings"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// The measures of the picture, in pixels. Text is laid out by count, since no font is at hand.
const (
	width, margin     = 760, 20
	nameWidth, column = 264, 76
	lineHeight, row   = 20, 30
	lineLength        = 90
	nameLength        = 31
)

// style follows the site's light colours, on a card of its own that suits any page.
const style = `text{font:14px system-ui,sans-serif;fill:#1d252d}.code{font:13px ui-monospace,Menlo,Consolas,monospace;white-space:pre}` +
	`.soft{font-size:12px;fill:#56606a}.head{font-size:17px;font-weight:600}line{stroke:#8b8678;stroke-width:2}` +
	`.beyond{stroke:#e0dbcf;stroke-dasharray:2 5}circle{fill:#8b8678}.sign{fill:#fff;font-weight:700;font-size:12px}` +
	`.allow{fill:#14683b}.ask{fill:#805200}.deny{fill:#ad2420}.classifier{fill:#6540b0}.unknown{fill:#4d5863}`

var signs = map[scenario.Decision]string{
	scenario.Allow: "\u2713", scenario.Ask: "?", scenario.Deny: "\u2715", scenario.Classifier: "~", scenario.Unknown: "\u2026",
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\uffff", "\ufffd", "\ufffe", "\ufffd")

func escaped(text string) string { return escaper.Replace(wording.OneLine(text)) }

// canvas is a picture that grows downwards.
type canvas struct {
	strings.Builder
	y int
}

func (c *canvas) text(x int, class, anchor, text string) {
	fmt.Fprintf(c, `<text x="%d" y="%d" class="%s" text-anchor="%s">%s</text>`+"\n", x, c.y, class, anchor, escaped(text))
}

func (c *canvas) paragraph(class, text string) {
	for _, line := range wrap(text, lineLength) {
		c.y += lineHeight
		c.text(margin, class, "start", line)
	}
}

// SVG draws a decision as a picture that needs no script, font or style sheet.
func SVG(words wording.Catalogue, r *engine.Result) string {
	c, outcome := &canvas{y: margin + lineHeight}, words.Outcome(r).Text()
	c.text(margin, "head "+string(r.Steps[r.Ending()].Effect), "start", outcome)
	c.y += lineHeight / 4
	c.paragraph("code", wording.Clip(wording.CallLine(r.Call), 3*wording.QuoteLength))
	c.y += lineHeight / 4
	for _, sentence := range append([]wording.Message{words.Cause(r)}, words.Caveats(r)...) {
		c.paragraph("", sentence.Text())
	}
	c.y += row
	for at, stage := range Stations() {
		c.text(stationX(at), "soft", "middle", words.StageName(stage))
	}
	lanes := Lanes(r)
	for _, l := range lanes {
		name := l.Span.In(r.Call.Subject())
		if name == "" && len(lanes) > 1 {
			name = words.Text("why.wholeLine")
		}
		c.y += row
		c.text(margin, "code", "start", wording.Clip(cmp.Or(name, r.Call.Tool), nameLength))
		c.lane(r, l)
	}
	c.y += row
	c.text(margin, "soft", "start", words.Credit(r).Text())
	height := c.y + margin
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img">`+
		"\n<title>%[3]s</title>\n<style>%[4]s</style>\n"+`<rect x="1" y="1" width="%[5]d" height="%[6]d" rx="10" fill="#fff" stroke="#e0dbcf"/>`+"\n%[7]s</svg>\n",
		width, height, escaped(outcome), style, width-2, height-2, c.String())
}

func stationX(at int) int { return margin + nameWidth + at*column + column/2 }

func (c *canvas) lane(r *engine.Result, l Lane) {
	const rise = 4 // from the baseline to the middle of the text
	y, start := c.y-rise, margin+nameWidth
	end := max(start, stationX(l.End))
	fmt.Fprintf(c, `<line x1="%d" x2="%d" y1="%[3]d" y2="%[3]d"/><line class="beyond" x1="%[2]d" x2="%[4]d" y1="%[3]d" y2="%[3]d"/>`+"\n", start, end, y, width-margin)
	for at := range Stations() {
		_, effect := l.At(r, at)
		switch {
		case at == l.End && effect != "":
			fmt.Fprintf(c, `<circle cx="%d" cy="%d" r="10" class="%s"/>`, stationX(at), y, effect)
			c.text(stationX(at), "sign", "middle", signs[effect])
		case effect != "":
			fmt.Fprintf(c, `<circle cx="%d" cy="%d" r="6" class="%s" opacity=".45"/>`+"\n", stationX(at), y, effect)
		case at <= l.End:
			fmt.Fprintf(c, `<circle cx="%d" cy="%d" r="3"/>`+"\n", stationX(at), y)
		}
	}
}

// wrap breaks a text into lines, at a space where there is one. A wide character counts twice.
func wrap(text string, length int) []string {
	const firstWide = 0x2e80
	space, used := 0, 0
	for at, c := range text {
		if used++; c >= firstWide {
			used++
		}
		if c == ' ' {
			space = at + 1
		}
		if used > length {
			end := at
			if space > 0 {
				end = min(space, at)
			}
			return append([]string{text[:end]}, wrap(strings.TrimPrefix(text[end:], " "), length)...)
		}
	}
	return []string{text}
}
