package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/tool"
)

// place holds the flags that say where settings come from.
type place struct {
	folder string
	named  map[scenario.Scope]string
}

// placeFlags declares --dir and --settings. A file named without a scope gets the given one.
func placeFlags(flags *flag.FlagSet, unnamed scenario.Scope) *place {
	p := &place{named: map[scenario.Scope]string{}}
	flags.StringVar(&p.folder, "dir", ".", "the `FOLDER` in which Claude Code starts")
	flags.Func("settings", "use `[SCOPE=]FILE` as that scope's settings (default scope: "+string(unnamed)+"); repeatable", func(value string) error {
		prefix, name, _ := strings.Cut(value, "=")
		scope := scenario.Scope(prefix)
		if !slices.Contains(scenario.Scopes(), scope) || name == "" {
			scope, name = unnamed, value
		}
		if p.named[scope] != "" {
			return fmt.Errorf("there is already a %s file", scope)
		}
		p.named[scope] = name
		return nil
	})
	return p
}

func (p *place) readNamed(found *setup.Found) error {
	for scope, name := range p.named {
		text, err := setup.ReadText(name)
		if err != nil {
			return err
		}
		found.Put(scope, name, text)
		if scope == scenario.Flag {
			if err := found.PlaceFlagFile(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// launch holds the flags that Claude Code itself would be started with, and the calls to judge.
type launch struct {
	*place
	given       scenario.Scenario
	tool, input string
}

func launchFlags(flags *flag.FlagSet) *launch {
	l := &launch{place: placeFlags(flags, scenario.Flag), given: scenario.Scenario{Client: scenario.Terminal}}
	list := func(name, usage string, values *[]string) {
		flags.Func(name, usage+"; repeatable", func(value string) error {
			*values = append(*values, value)
			return nil
		})
	}
	list("allowedTools", "allow a `RULE`", &l.given.AllowedTools)
	list("disallowedTools", "deny a `RULE`", &l.given.DisallowedTools)
	list("add-dir", "add a working `FOLDER`", &l.given.AddDirs)
	flags.Func("mode", "the permission `MODE` (default: from the settings)", func(value string) error {
		var known bool
		if l.given.Mode, known = scenario.ParseMode(value); !known {
			return errors.New(fmt.Sprint("the modes are ", scenario.Modes()))
		}
		return nil
	})
	flags.Func("client", "the `CLIENT`: terminal, print (claude -p) or sdk (default: terminal)", func(value string) error {
		if l.given.Client = scenario.Client(value); !slices.Contains(scenario.Clients(), l.given.Client) {
			return errors.New(fmt.Sprint("the clients are ", scenario.Clients()))
		}
		return nil
	})
	flags.StringVar(&l.given.Skill, "skill", "", "judge the calls while the skill `NAME` is in use")
	flags.StringVar(&l.given.Subagent, "subagent", "", "judge the calls as those of the subagent `NAME`")
	flags.BoolFunc("trusted", "take the folder as trusted, or with =false as not (default: as Claude Code recorded)", func(value string) error {
		trusted, err := strconv.ParseBool(value)
		l.given.Trusted = &trusted
		return err
	})
	return l
}

// callFlags adds the flags that describe a call.
func (l *launch) callFlags(flags *flag.FlagSet) *launch {
	flags.StringVar(&l.tool, "tool", tool.Bash, "the `TOOL` that is called; COMMAND is then its path, URL or name (default: Bash)")
	flags.StringVar(&l.input, "input", "", "the call's whole input as `JSON`, in place of COMMAND")
	return l
}

// calls returns a call for each operand, or the one that --tool and --input describe.
func (l *launch) calls(operands []string) ([]scenario.Call, error) {
	if l.input == "" && tool.Named(l.tool).Subject != "" {
		var calls []scenario.Call
		for _, operand := range operands {
			calls = append(calls, scenario.NewCall(l.tool, operand))
		}
		return calls, nil
	}
	if len(operands) > 0 && l.input == "" {
		return nil, misuse("--tool " + l.tool + " takes its input as --input JSON. Letter case counts in a tool's name, as in Bash or Read.")
	} else if len(operands) > 0 {
		return nil, misuse("give this call's input with --input alone")
	}
	input, err := jsontree.Parse(cmp.Or(l.input, "{}"))
	if err != nil {
		return nil, misuse("--input: " + err.Error())
	} else if input.Kind() != jsontree.Object {
		return nil, misuse("--input must be a JSON object")
	}
	return []scenario.Call{{Tool: l.tool, Input: input}}, nil
}

// discover returns the scenario of the folder under these flags.
func (l *launch) discover(p *process, reach setup.Reach, calls []scenario.Call) (*setup.Found, error) {
	system, err := p.system(l.folder)
	if err != nil {
		return nil, err
	}
	found, err := setup.Here(system, reach, l.given.Trusted)
	if err != nil {
		return nil, err
	}
	s := found.Scenario
	s.Calls, s.Mode, s.AllowedTools, s.DisallowedTools, s.AddDirs = calls, l.given.Mode, l.given.AllowedTools, l.given.DisallowedTools, l.given.AddDirs
	s.Client, s.Skill, s.Subagent = l.given.Client, l.given.Skill, l.given.Subagent
	return found, l.readNamed(found)
}
