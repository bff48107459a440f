package generate

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/history"
	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Public is what other people wrote, and so owes nothing to the grammar or the engine.
type Public struct {
	// settings holds the permissions of each settings file. Its hooks would need their scripts.
	settings []*jsontree.Value
	commands []string
}

// ReadPublic reads a folder of settings files (*.json) and transcripts (*.jsonl), at any depth.
func ReadPublic(folder fs.FS) (*Public, error) {
	p := &Public{}
	var transcripts []*history.Transcript
	err := fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(path.Ext(name), ".json") {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		if path.Ext(name) == ".jsonl" {
			transcript := &history.Transcript{}
			_, writeErr := transcript.Write(text)
			transcripts, err = append(transcripts, transcript), errors.Join(err, writeErr, transcript.Close())
		} else if file, _ := jsontree.Parse(string(text)); file.Get("permissions") != nil {
			p.settings = append(p.settings, jsontree.NewObject().Set("permissions", file.Get("permissions")))
		}
		return err
	})
	p.commands = commandsOf(transcripts)
	if err == nil && (len(p.settings) == 0 || len(p.commands) == 0) {
		err = errors.New("it must hold a settings file with permissions, and a transcript with Bash calls")
	}
	return p, err
}

var homeFolder = regexp.MustCompile(`/(Users|home)/[\w.-]+`)

// commandsOf returns the transcripts' distinct Bash commands, moved to the folders of a scenario.
func commandsOf(transcripts []*history.Transcript) (commands []string) {
	for _, logged := range history.Merge(transcripts).Calls {
		if call := logged.Made(); call.Tool == tool.Bash && strings.TrimSpace(call.Subject()) != "" && len(logged.Start) > 1 && path.IsAbs(logged.Start) {
			command := strings.ReplaceAll(call.Subject(), logged.Start, scenario.DefaultCwd)
			commands = append(commands, homeFolder.ReplaceAllString(command, scenario.DefaultHome))
		}
	}
	slices.Sort(commands)
	return slices.Compact(commands)
}

// PublicScenario draws real commands, each once, under a real settings file. It returns nil when they run out.
func (g *Generator) PublicScenario(p *Public) *scenario.Scenario {
	mode, calls := g.mode()
	if len(p.commands) < calls {
		return nil
	}
	s := g.start(mode, 1)
	s.Set("id", jsontree.NewString(fmt.Sprintf("%s%d-%d", PublicPrefix, g.seed, g.count)))
	s.Settings[scenario.Scope(g.pick("local", "project"))] = p.settings[g.random.IntN(len(p.settings))].Indented()
	var saved []string
	for len(s.Calls) < calls {
		i := g.random.IntN(len(p.commands))
		s.Calls, saved = append(s.Calls, scenario.Bash(p.commands[i])), append(saved, g.prefixRules(p.commands[i])...)
		p.commands = slices.Delete(p.commands, i, i+1)
	}
	// One project's rules seldom cover another's commands, and a prompt for want of a rule would test little.
	if g.chance(75) {
		file := g.settings(g.random.IntN(calls))
		slices.Sort(saved)
		file.Get("permissions").Get("allow").Add(jsontree.NewStrings(slices.Compact(saved)).List()...)
		s.Settings[scenario.User] = g.withSandbox(file, 25).Indented()
	}
	return s
}

// PublicPrefix starts the id of a scenario that was drawn from public files.
const PublicPrefix = "public/"

// prefixRules writes a rule for most of the programs in a command, as "don't ask again" would.
func (g *Generator) prefixRules(command string) (rules []string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, is := node.(*syntax.CallExpr); is && len(call.Args) > 0 && call.Args[0].Lit() != "" && g.chance(80) {
			prefix := call.Args[0].Lit()
			if len(call.Args) > 1 && g.chance(50) {
				prefix = strings.TrimSpace(prefix + " " + call.Args[1].Lit())
			}
			rules = append(rules, rule.Format(tool.Bash, prefix+g.pick(":*", " *")))
		}
		return true
	})
	return rules
}
