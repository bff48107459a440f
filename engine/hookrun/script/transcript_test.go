package script

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"permplay/engine/hook"
	"permplay/engine/scenario"
)

var rewrite = flag.Bool("rewrite", false, "take the expected output in testdata from this system's shells and tools")

// A transcript holds scripts ("$ " and then "> " lines), each followed by what the real programs print.
// Those in sh.txt run under dash, and the others under bash. Python runs only in a browser, so
// site/web/test/hook-languages.test.js replays python.txt.
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		program := "bash"
		if filepath.Base(file) == "sh.txt" {
			program = "sh"
		}
		var rewritten strings.Builder
		for _, entry := range strings.Split("\n"+strings.TrimSuffix(string(text), "\n"), "\n$ ")[1:] {
			source, want, _ := strings.Cut(strings.ReplaceAll(entry, "\n> ", "\x00"), "\n")
			source = strings.ReplaceAll(source, "\x00", "\n")
			if *rewrite {
				want = runReally(t, program, source)
				rewritten.WriteString(strings.TrimSuffix("$ "+strings.ReplaceAll(source, "\n", "\n> ")+"\n"+want, "\n") + "\n")
			}
			if filepath.Base(file) == "python.txt" {
				continue
			}
			s := &scenario.Scenario{FilesComplete: true, Files: map[string]string{"/script": source}}
			outcome := Run(s, hook.Run{ExecForm: true, Command: program, Args: []string{"/script"}}, runtimes)
			if got := shown(outcome.Stdout, outcome.Exit); got != want || outcome.Gap.Code != "" {
				t.Errorf("%s: %s\n got %q %v %q\nwant %q", file, source, got, outcome.Gap, outcome.Stderr, want)
			}
		}
		if *rewrite {
			if err := os.WriteFile(file, []byte(rewritten.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func shown(stdout string, status int) string {
	text, endsLine := strings.CutSuffix(stdout, "\n")
	if !endsLine && text != "" || endsLine && (text == "" || strings.HasSuffix(text, "\n")) {
		text = stdout + "%"
	}
	if status != 0 {
		text += fmt.Sprintf("[exit %d]", status)
	}
	return text
}

func runReally(t *testing.T, program, source string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "script")
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), program, file)
	command.Dir = t.TempDir()
	command.Env = []string{"PATH=" + os.Getenv("REFERENCE_EXTRA") + "/bin:/usr/bin", "LANG=C.UTF-8", "HOME=" + scenario.DefaultHome}
	stdout, _ := command.Output()
	return shown(string(stdout), command.ProcessState.ExitCode())
}
