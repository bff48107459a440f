package powershell_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"permplay/engine/internal/powershell"
	"permplay/engine/reference/generate"
)

var (
	pwsh    = flag.String("pwsh", "", "compare generated lines with the parser of this `program`, which runs none of them")
	seed    = flag.Uint64("seed", 1, "the seed of the generated lines")
	rewrite = flag.Bool("rewrite", false, "keep a sample of pwsh's answers in testdata")
)

const samplePath = "testdata/parsed.jsonl"

// parsed is what the two parsers must agree on. Each command is its text, and then its words: the
// value of a plain string, and anything else as written.
type parsed struct {
	Line      string     `json:"line"`
	Malformed bool       `json:"malformed,omitempty"`
	Commands  [][]string `json:"commands,omitempty"`
}

func ours(line string) parsed {
	script := powershell.Parse(line)
	got := parsed{Line: line, Malformed: script.Malformed}
	for _, c := range script.Commands {
		words := []string{c.Text}
		for _, word := range append([]powershell.Word{c.Name}, c.Args...) {
			if word.Kind != powershell.Literal {
				word.Value = word.Span.In(line)
			}
			words = append(words, word.Value)
		}
		if !script.Malformed {
			got.Commands = append(got.Commands, words)
		}
	}
	return got
}

func decode(t *testing.T, text []byte) (all []parsed) {
	t.Helper()
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var one parsed
		if err := decoder.Decode(&one); err != nil {
			t.Fatal(err)
		}
		if len(one.Commands) == 0 {
			one.Commands = nil
		}
		all = append(all, one)
	}
	return all
}

func encode(t *testing.T, all []parsed) []byte {
	t.Helper()
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, one := range all {
		if err := encoder.Encode(one); err != nil {
			t.Fatal(err)
		}
	}
	return text.Bytes()
}

func sample(t *testing.T) []parsed {
	t.Helper()
	text, err := os.ReadFile(samplePath)
	if err != nil {
		t.Fatal(err)
	}
	return decode(t, text)
}

func TestTheParserAgreesWithTheKeptSample(t *testing.T) {
	for _, want := range sample(t) {
		if got := ours(want.Line); !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v\nwant %#v", got, want)
		}
	}
}

// slip makes one typing slip in a line, so that the parsers also meet what nobody meant to write.
func slip(random *rand.Rand, line string) string {
	const marks = "\"'`$(){}[]@;,|&.:#<>-= \n"
	at := random.IntN(len(line))
	if random.IntN(3) == 0 {
		return strings.ToValidUTF8(line[:at]+line[at+1:], "")
	}
	return strings.ToValidUTF8(line[:at]+string(marks[random.IntN(len(marks))])+line[at:], "")
}

func TestTheParserAgreesWithPwsh(t *testing.T) {
	if *pwsh == "" {
		t.Skip("needs -pwsh")
	}
	const each, sampleSize = 5000, 700
	lines, random, g := sample(t), rand.New(rand.NewPCG(*seed, 0)), generate.NewPowerShell(*seed)
	kept := len(lines)
	for range each {
		lines = append(lines, parsed{Line: g.Line()}, parsed{Line: slip(random, g.Line())})
	}
	command := exec.Command(*pwsh, "-NoProfile", "-NonInteractive", "-File", "testdata/parse.ps1")
	command.Stdin, command.Stderr = bytes.NewReader(encode(t, lines)), os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers, slipsMissed := decode(t, output), 0
	for i, want := range answers {
		switch got := ours(want.Line); {
		case reflect.DeepEqual(got, want):
		case i >= kept && (i-kept)%2 == 1:
			slipsMissed++
			t.Logf("got %#v\nwant %#v", got, want)
		default:
			t.Errorf("got %#v\nwant %#v", got, want)
		}
	}
	if t.Logf("%d of %d lines with a slip differ", slipsMissed, each); slipsMissed > each/200 || len(answers) != len(lines) {
		t.Errorf("too many differ, or only %d were answered", len(answers))
	}
	if *rewrite {
		if err := os.WriteFile(samplePath, encode(t, answers[:max(kept, sampleSize)]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
