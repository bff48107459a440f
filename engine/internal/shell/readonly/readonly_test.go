package readonly

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The verdicts themselves are held to the recordings in engine/reference/cases/read-only-map.jsonl.

func command(text string) Command {
	return Command{Args: strings.Fields(text), Text: text, Globbed: strings.ContainsAny(text, "*?[")}
}

func TestVerdictNamesTheOffender(t *testing.T) {
	for text, want := range map[string]Verdict{
		"":                        {},
		"make":                    {},
		"git":                     {},
		"git stash":               {},
		"git -C src status":       {},
		"git log --oneline -5":    accepted,
		"git log -p --output=x":   refused("--output=x"),
		"git log -n five":         refused("five"),
		"git log --format=mine":   refused("mine"),
		"git branch -a topic":     refused("topic"),
		"git remote show origin":  refused(""),
		"grep -n a$ notes":        refused("a$"),
		"grep -n a$ *.md":         accepted,
		"sort -u *.txt":           refused("*.txt"),
		"sort -u -k2":             refused("-k2"),
		"find . -name a -delete":  refused("-delete"),
		"xargs -0 rm":             refused("rm"),
		"docker ps -a --context=": refused("--context="),
		"node -v script.js":       refused("script.js"),
		"jq . a.json -r":          refused("-r"),
	} {
		if got := Check(command(text)); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestReadRulesStopXargsFromOpeningFiles(t *testing.T) {
	for text, want := range map[string]Verdict{"xargs wc -l": refused("wc"), "xargs echo": accepted} {
		c := command(text)
		c.ReadsRestricted = true
		if got := Check(c); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestEveryRowAndFlagCanBeFound(t *testing.T) {
	for _, entry := range List() {
		if found, _ := lookup(strings.Fields(entry.Name)); found == nil || *found != entry {
			t.Errorf("%s is hidden by another row", entry.Name)
		}
		for spec := range strings.FieldsSeq(entry.Flags) {
			flag, want, _ := strings.Cut(spec, "=")
			if kind, listed := entry.valueKind(flag); !listed || kind != want || !isFlag(flag) {
				t.Errorf("%s: %s is malformed or listed twice", entry.Name, spec)
			}
		}
	}
}

func TestAnUnlistedFlagIsNeverReadOnly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, entry := range List() {
		specs := strings.Fields(entry.Flags)
		for range specs {
			args := strings.Fields(entry.Name)
			for range random.IntN(4) {
				args = append(args, strings.NewReplacer("=S", "=x", "=N", "=1").Replace(specs[random.IntN(len(specs))]))
			}
			if text := strings.Join(append(args, "--write-it"), " "); Check(command(text)).ReadOnly {
				t.Errorf("%q is read-only", text)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, entry := range List() {
		f.Add(entry.Name + ` -- - = --= -= ' " % @[ +`)
		f.Add(entry.Name + ` '`)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := Command{Args: strings.Split(text, " "), Text: text}
		got := Check(c)
		if got.ReadOnly && got != accepted || !got.Known && got.Offender != "" {
			t.Errorf("%q: inconsistent verdict %+v", text, got)
		}
		if !slices.Equal(c.Args, strings.Split(text, " ")) {
			t.Errorf("%q: the arguments were changed", text)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	commands := []Command{
		command("ls -la src"), command("git log --oneline --graph -20"), command("grep -rn --include=a.go x ."),
		command("npm run build"), command("sed -n 1,20p a.go"),
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		Check(commands[i%len(commands)])
	}
}
