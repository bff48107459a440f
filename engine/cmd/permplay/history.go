package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"golang.org/x/term"

	"permplay/engine/history"
	"permplay/engine/hookrun"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/tool"
)

func historyCommand(p *process, flags *flag.FlagSet) func([]string) error {
	options, asJSON := launchFlags(flags), jsonFlag(flags)
	only := flags.String("tool", "", "keep only the calls of this `TOOL`")
	input := flags.String("input", "", "refused, since the transcripts hold each call's `JSON`")
	return func(paths []string) error {
		if *input != "" {
			return misuse("--input describes one call, and history takes its calls from transcripts. To judge that call, use permplay explain --tool TOOL --input JSON.")
		}
		found, err := options.discover(p, setup.Machine, nil)
		if err != nil {
			return err
		}
		log, err := p.readHistory(paths, found)
		if err != nil {
			return err
		}
		if *only != "" {
			if err := keepTool(log, *only); err != nil {
				return err
			}
		}
		found.Scenario.Calls = oneOfEachKind(log)
		s, err := newSession(found, false)
		if err != nil {
			return err
		}
		if log.Total == 0 && !*asJSON {
			if *only == "" {
				say(p.stdout, s.Text("history.noCalls"))
			} else {
				say(p.stdout, s.Say("cli.noCallsOf", *only).Terminal())
			}
			return nil
		}
		var hooks hookrun.Host
		defer hooks.Close()
		report := history.Review(log, found.Scenario, hooks.Decide)
		if *asJSON {
			sayJSON(p.stdout, s.withContext(s.historyJSON(report)))
		} else {
			say(p.stdout, s.historyText(report)...)
			say(p.stdout, section(s.Text("cli.historySources"), s.sourceLines())...)
		}
		return nil
	}
}

func (p *process) readHistory(paths []string, found *setup.Found) (*history.Log, error) {
	if len(paths) == 0 {
		d := disk.New(found.Scenario)
		own := filepath.Join(filepath.Dir(found.System.UserFile()), "projects", filepath.Base(d.Records(d.Cwd)))
		if _, err := os.Stat(own); err != nil {
			return nil, misuse("this folder has no transcripts in " + own + ". Name a file or a folder of them.")
		}
		paths = []string{own}
	}
	files, err := transcriptFiles(paths)
	if err != nil {
		return nil, err
	} else if len(files) == 0 {
		return nil, errors.New("there is no .jsonl file in " + strings.Join(paths, ", "))
	}
	progress := func(int) {}
	if screen, isFile := p.stderr.(*os.File); isFile && term.IsTerminal(int(screen.Fd())) {
		progress = func(done int) { _, _ = fmt.Fprintf(screen, "\rReading %d of %d", done+1, len(files)) }
		defer say(screen, "")
	}
	debug.SetGCPercent(historyGCPercent)
	log, err := p.readTranscripts(files, progress)
	if err == nil && log.Lines > 0 && log.Broken == log.Lines {
		err = errors.New(strings.Join(paths, ", ") + " is no transcript: none of its lines is a JSON object. A copy in UTF-16, or with CR alone between its lines, cannot be read.")
	}
	return log, err
}

// keepTool narrows a log to one tool. A slip in its name must not pass for a history without prompts.
func keepTool(log *history.Log, name string) error {
	held := log.Tools()
	if log.Keep(name); log.Total > 0 || held == nil || tool.IsBuiltIn(name) {
		return nil
	}
	return misuse("--tool: no call is of " + name + ". Letter case counts, and these transcripts call " + strings.Join(held, ", ") + ".")
}

// historyGCPercent spares most collections, and still keeps a hundred thousand calls within 500 MB.
const historyGCPercent = 200

// oneOfEachKind returns a call of each tool and each skill, so that the files which those need are found.
func oneOfEachKind(log *history.Log) (calls []scenario.Call) {
	seen := map[string]bool{}
	for _, logged := range log.Calls {
		call := logged.Made()
		kind := call.Tool
		if kind == tool.Skill {
			kind += call.Subject()
		}
		if !seen[kind] {
			seen[kind], calls = true, append(calls, call)
		}
	}
	return calls
}
