//go:build linux

// Command histories writes generated transcripts into FOLDER/CALLS, and times `permplay history` on them.
// site/web/tools/history.js then times the page on the same files. See docs/performance.md.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"permplay/engine/reference/generate"
)

const callsPerFile, bytesPerFile = 1000, 10_000_000

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: histories PERMPLAY FOLDER")
		os.Exit(2)
	}
	for _, files := range []int{10, 100} {
		if err := measure(os.Args[1], filepath.Join(os.Args[2], strconv.Itoa(files*callsPerFile)), files); err != nil {
			fmt.Fprintln(os.Stderr, "histories:", err)
			os.Exit(1)
		}
	}
}

func measure(program, folder string, files int) error {
	g := generate.New(2027)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for i := range files {
		if err := write(g, filepath.Join(folder, strconv.Itoa(i)+".jsonl")); err != nil {
			return err
		}
	}
	command := exec.Command(program, "history", "--dir", folder, folder)
	command.Env, command.Stderr = []string{"HOME=" + folder}, os.Stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return err
	}
	state := command.ProcessState
	fmt.Printf("history, %d MB with %d calls, command line: %.1f s, %.1f s of CPU, %d MB at most\n", files*bytesPerFile/1e6, files*callsPerFile,
		time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), state.SysUsage().(*syscall.Rusage).Maxrss*1024/1e6)
	return nil
}

func write(g *generate.Generator, name string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return errors.Join(g.Transcript(buffered, callsPerFile, bytesPerFile), buffered.Flush(), file.Close())
}
