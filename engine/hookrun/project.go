package hookrun

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/jsontree"
	"permplay/engine/settings"
)

// Project really runs the handlers of a project on this machine. Of a scenario they get only the call, as their input:
// their command, folder and variables come from the project's own files.
type Project struct {
	// Folder is where Claude Code would start, and Sources are the settings files that were read from it.
	Folder  string
	Sources settings.Sources

	// mutex makes the runs take turns, since they may share files. done keeps any from happening twice.
	mutex sync.Mutex
	done  hook.Outcomes
}

// Owns reports whether a handler is a command in one of the project's files.
func (p *Project) Owns(h *settings.Handler) bool {
	return h != nil && h.Type == "command" && h.File.Origin == nil &&
		slices.ContainsFunc(p.Sources, func(own *settings.Source) bool { return own.Scope == h.File.Scope && own.Text == h.File.Text })
}

const (
	maxRealOutput = 1 << 20
	// maxRealTimeout keeps any number of seconds within a Duration.
	maxRealTimeout = 24 * 60 * 60
	// lingering is how long a program that a hook left behind may hold its output open.
	lingering = time.Second
)

func (p *Project) run(run hook.Run) hook.Outcome {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if _, isDone := p.done[run.Key]; !isDone {
		if p.done == nil {
			p.done = hook.Outcomes{}
		}
		outcome, err := p.start(run)
		if err != nil {
			outcome = hook.Outcome{Gap: hook.Remark{Code: gap.NotStarted, Subject: err.Error()}}
		}
		p.done[run.Key] = outcome
	}
	return p.done[run.Key]
}

func (p *Project) start(run hook.Run) (hook.Outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Duration(min(run.Timeout, maxRealTimeout)*float64(time.Second)))
	defer cancel()
	words := p.words(run.Handler)
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.WaitDelay = p.Folder, lingering
	command.Env = slices.Concat(os.Environ(), []string{"CLAUDECODE=1"}, p.Sources.Env(), []string{"CLAUDE_PROJECT_DIR=" + p.Folder})
	var stdout, stderr cappedText
	err := runConnected(command, strings.NewReader(moved(run.Stdin, run.Dir, p.Folder)), &stdout, &stderr)
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited && !errors.Is(err, exec.ErrWaitDelay) {
		return hook.Outcome{}, err
	}
	const failed = 1 // for a program that a signal ended
	status := command.ProcessState.ExitCode()
	if status < 0 {
		status = failed
	}
	return hook.Outcome{
		Exit: status, TimedOut: ctx.Err() != nil, Stdout: moved(stdout.text.String(), p.Folder, run.Dir), Stderr: stderr.text.String(),
	}, nil
}

func (p *Project) words(h *settings.Handler) []string {
	command := h.JSON.Get("command").Str()
	if h.JSON.Get("args") == nil {
		return []string{systemShell, "-c", command}
	}
	words := append([]string{command}, h.JSON.Get("args").Strings()...)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "${CLAUDE_PROJECT_DIR}", p.Folder)
	}
	return words
}

// moved puts one folder in place of another in JSON. A test file keeps its own folder, wherever the project is checked out.
func moved(text, from, to string) string {
	inJSON := func(folder string) string { return strings.Trim(jsontree.Quote(folder), `"`) }
	whole := regexp.MustCompile(`(["'\s=:])` + regexp.QuoteMeta(strings.ToValidUTF8(inJSON(from), "")) + `([/"'\s\\;])`)
	return whole.ReplaceAllString(text, "${1}"+strings.ReplaceAll(inJSON(to), "$", "$$")+"${2}")
}

// cappedText keeps the start of what is written.
type cappedText struct{ text strings.Builder }

func (c *cappedText) Write(data []byte) (int, error) {
	c.text.Write(data[:min(len(data), maxRealOutput-c.text.Len())])
	return len(data), nil
}
