// Command draw measures the engine on calls that it has not seen. See docs/accuracy.md.
//
//	draw SEED          prints about 10,000 generated calls, for the recorder
//	draw -score SEED   reads their recordings, lists the disagreements, and prints the score
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/reference"
	"permplay/engine/reference/generate"
)

func main() {
	hookrun.ServeIfChild()
	scoring := flag.Bool("score", false, "score the recordings on stdin")
	calls := flag.Int("calls", 10_000, "the least number of calls to generate")
	flag.Parse()
	seed, err := strconv.ParseUint(flag.Arg(0), 10, 31)
	switch {
	case err != nil:
		err = fmt.Errorf("the seed must be a whole number: %w", err)
	case *scoring:
		err = score(int(seed))
	default:
		for g, drawn := generate.New(seed), 0; drawn < *calls; {
			s := g.Scenario()
			drawn += len(s.Calls)
			fmt.Println(s.JSON().Compact())
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "draw:", err)
		os.Exit(1)
	}
}

// score prints each disagreement to stderr as a scenario of its own, ready to become a case.
func score(seed int) error {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	scenarios, err := reference.ParseLines(string(text))
	if err != nil {
		return err
	}
	var hooks hookrun.Host
	defer hooks.Close()
	draw := reference.Draw{Seed: seed}
	for _, s := range scenarios {
		policy := engine.Load(s)
		for i, call := range s.Calls {
			verdict := hooks.Decide(policy, call).Decision()
			draw.Add(verdict, call.Expect)
			if verdict != call.Expect {
				alone := s.Clone()
				alone.Calls = slices.Clone(s.Calls[i : i+1])
				fmt.Fprintf(os.Stderr, "%q: %s, recorded %s\n%s\n", call.Subject(), verdict, call.Expect, alone.JSON().Compact())
			}
		}
	}
	fmt.Println(draw.JSON().Compact())
	return nil
}
