// Command draw measures the engine on calls that it has not seen. See docs/accuracy.md.
//
//	draw [FLAGS] SEED          prints scenarios, for the recorder
//	draw -score [FLAGS] SEED   reads their recordings, lists the disagreements, and prints the score
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/reference"
	"permplay/engine/reference/generate"
	"permplay/engine/scenario"
)

func main() {
	hookrun.ServeIfChild()
	scoring := flag.Bool("score", false, "score the recordings on stdin")
	calls := flag.Int("calls", 10_000, "the least number of calls to draw")
	client := flag.String("client", string(scenario.Print), "terminal, print or sdk")
	public := flag.String("public", "", "draw half of the calls from the settings files and transcripts in this `folder`")
	powerShell := flag.Bool("powershell", false, "draw everyday PowerShell calls, and nothing else")
	flag.Parse()
	seed, err := strconv.ParseUint(flag.Arg(0), 10, 31)
	switch {
	case err != nil:
		err = fmt.Errorf("the seed must be a whole number: %w", err)
	case flag.NArg() > 1:
		err = fmt.Errorf("%s must come before the seed", flag.Arg(1))
	case !slices.Contains(scenario.Clients(), scenario.Client(*client)):
		err = fmt.Errorf("the client must be one of %v", scenario.Clients())
	case *scoring:
		err = score(reference.Draw{Seed: int(seed), Client: scenario.Client(*client), PowerShell: *powerShell})
	default:
		g := generate.New(seed)
		if *powerShell {
			g = generate.NewPowerShell(seed)
		}
		g.Client = scenario.Client(*client)
		err = draw(g, *calls, *public)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "draw:", err)
		os.Exit(1)
	}
}

func draw(g *generate.Generator, calls int, folder string) (err error) {
	var public *generate.Public
	if folder != "" {
		if public, err = generate.ReadPublic(os.DirFS(folder)); err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
	}
	for generated, borrowed := 0, 0; generated+borrowed < calls; {
		var s *scenario.Scenario
		if public != nil && borrowed <= generated {
			s = g.PublicScenario(public)
		}
		if s != nil {
			borrowed += len(s.Calls)
		} else {
			s = g.Scenario()
			generated += len(s.Calls)
		}
		fmt.Println(s.JSON().Compact())
	}
	return nil
}

// score prints each disagreement to stderr as a scenario of its own, ready to become a case.
func score(draw reference.Draw) error {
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
	for n, s := range scenarios {
		if failure := s.Get("error"); failure != nil {
			return fmt.Errorf("scenario %d was not recorded: %s", n+1, failure.Str())
		}
		policy := engine.Load(s)
		for i, call := range s.Calls {
			verdict := hooks.Decide(policy, call).Decision()
			draw.Add(verdict, call.Expect)
			if strings.HasPrefix(reference.ID(s), generate.PublicPrefix) {
				draw.Public.Add(verdict, call.Expect)
			}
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
