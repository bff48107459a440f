// Command record asks the real Claude Code for the answers in the case files. See docs/recording.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"

	"permplay/engine"
	"permplay/engine/reference/recorder"
)

func main() {
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: ./build.sh record [VERSION] [FLAGS]\n\nVERSION is a release or \"latest\" (default "+engine.Version+").")
		flag.PrintDefaults()
	}
	b := batch{report: os.Stdout}
	stdin := flag.Bool("stdin", false, "record the scenarios on standard input, one a line, to standard output")
	dir := flag.String("dir", "engine/reference/cases", "the `folder` of case files")
	families := flag.String("family", "", "record only these families, as `names` with commas between")
	flag.BoolVar(&b.dryRun, "dry-run", false, "print what changed, and write nothing")
	flag.IntVar(&b.every, "every", 1, "record only every `N`th scenario of each family")
	flag.IntVar(&b.jobs, "jobs", runtime.NumCPU(), "how many scenarios to record at once")
	flag.Func("client", "also record under these `clients`, with commas between; a scenario that names none takes the first", b.setClients)
	flag.Parse()
	version := engine.Version
	if flag.NArg() > 0 {
		version = flag.Arg(0)
		_ = flag.CommandLine.Parse(flag.Args()[1:]) // exits on an error
	}
	if flag.NArg() > 0 || b.every < 1 || b.jobs < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(&b, version, *stdin, *dir, *families); err != nil {
		fmt.Fprintln(os.Stderr, "record:", err)
		os.Exit(1)
	}
}

func run(b *batch, version string, stdin bool, dir, families string) error {
	var files []string
	var input []byte
	var err error
	if stdin {
		input, err = io.ReadAll(os.Stdin)
	} else {
		files, err = caseFiles(dir, families)
	}
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	r, err := recorder.Open(ctx, version, os.Stderr)
	if err != nil {
		return err
	}
	b.record = r.Record
	if stdin {
		b.pipe(ctx, string(input), os.Stdout, os.Stderr)
	} else if err := b.rewrite(ctx, files); err != nil {
		return err
	}
	if b.failed > 0 {
		return errors.New("some scenarios failed, or hold undecided calls")
	}
	if !stdin && !b.dryRun && r.Version != engine.Version {
		fmt.Printf("Set Version in engine/settings/types.go to %s, and then make the tests pass again.\n", r.Version)
	}
	return nil
}
