// Command bench times `permplay eval`, as a whole process, on generated scenarios. With -print, it writes
// one scenario for the browser's benchmark instead. See docs/performance.md.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"permplay/engine/reference/generate"
)

// workload is a batch of scenarios. A public project's file has some 40 rules, and was tried with 68 calls.
type workload struct{ scenarios, rules, calls int }

const runs = 11

func main() {
	seed := flag.Uint64("seed", 1, "the generator's seed")
	prints := flag.Bool("print", false, "print a scenario of 250 rules and 20 calls")
	flag.Parse()
	if *prints {
		fmt.Printf("%s", workload{1, 250, 20}.input(*seed))
		return
	}
	if flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: bench [-seed N] PERMPLAY [EARLIER-PERMPLAY]")
		os.Exit(2)
	}
	for _, w := range []workload{{1, 40, 68}, {250, 40, 68}, {2500, 40, 68}, {25, 400, 680}, {2, 4000, 6800}} {
		times, err := medians(flag.Args(), w.input(*seed))
		if err != nil {
			fmt.Fprintln(os.Stderr, "bench:", err)
			os.Exit(1)
		}
		fmt.Printf("eval, %4d scenarios of %4d rules and %4d calls: %7.1f ms, %7.0f calls a second",
			w.scenarios, w.rules, w.calls, times[0]*1000, float64(w.scenarios*w.calls)/times[0])
		for _, earlier := range times[1:] {
			fmt.Printf(", %.2f times the baseline's rate", earlier/times[0])
		}
		fmt.Println()
	}
}

func (w workload) input(seed uint64) []byte {
	var lines bytes.Buffer
	g := generate.New(seed)
	for range w.scenarios {
		lines.WriteString(g.Typical(w.rules, w.calls).JSON().Compact() + "\n")
	}
	return lines.Bytes()
}

// medians gives each program's seconds. They take turns, so that a busy spell slows all alike.
func medians(programs []string, input []byte) ([]float64, error) {
	times := make([][]float64, len(programs))
	for range runs {
		for i, program := range programs {
			command := exec.Command(program, "eval")
			command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(input), io.Discard, os.Stderr
			start := time.Now()
			if err := command.Run(); err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(start).Seconds())
		}
	}
	var middle []float64
	for _, each := range times {
		slices.Sort(each)
		middle = append(middle, each[runs/2])
	}
	return middle, nil
}
