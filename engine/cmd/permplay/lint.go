package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/internal/yaml"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/setup"
	"permplay/engine/span"
	"permplay/engine/wording"
)

func lintCommand(p *process, flags *flag.FlagSet) func([]string) error {
	scope, asJSON := scopeFlag(flags), jsonFlag(flags)
	return func(names []string) error {
		if len(names) == 0 {
			return misuse("name at least one settings file or folder")
		}
		findings, err := p.lint(names, *scope)
		if *asJSON {
			sayJSON(p.stdout, jsontree.NewObject().Set("findings", findingsJSON(findings)))
		} else {
			for _, f := range findings {
				say(p.stdout, f.String())
			}
		}
		if err == nil && len(findings) > 0 {
			return errFindings
		}
		return err
	}
}

func scopeFlag(flags *flag.FlagSet) *scenario.Scope {
	var scope scenario.Scope
	flags.Func("scope", "read the files as this `SCOPE` (default: by each file's name and place)", func(value string) error {
		if scope = scenario.Scope(value); !slices.Contains(scenario.Scopes(), scope) {
			return errors.New(fmt.Sprint("the scopes are ", scenario.Scopes()))
		}
		return nil
	})
	return &scope
}

// lint checks each file on its own. One that cannot be read does not keep the others from being checked.
func (p *process) lint(names []string, scope scenario.Scope) ([]finding, error) {
	words, err := loadWords()
	if err != nil {
		return nil, err
	}
	words["advice.slip.singleSlash"] = words["lint.singleSlash"] // the folders here are made up
	system, _ := p.system(".")                                   // without a home folder, no file is the user's
	var findings []finding
	for _, name := range names {
		files, listErr := lintable(name)
		err = cmp.Or(err, listErr)
		for _, file := range files {
			switch text, readErr := p.readOperand(file); {
			case readErr != nil:
				err = cmp.Or(err, readErr)
			case filepath.Ext(file) == ".md":
				findings = append(findings, lintDefinition(words, file, text)...)
			default:
				findings = append(findings, lintFile(words, file, cmp.Or(scope, scopeOf(system, file)), text)...)
			}
		}
	}
	return findings, err
}

// The files of a folder that are checked: those of a project, of a .claude or managed folder, and of a plugin.
const (
	settingsPatterns   = "settings.json settings.local.json managed-settings.json managed-settings.d/*.json"
	definitionPatterns = "skills/*/SKILL.md commands/*.md commands/*/*.md commands/*/*/*.md agents/*.md agents/*/*.md agents/*/*/*.md"
)

// lintable returns the files that an operand stands for.
func lintable(name string) (files []string, _ error) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return []string{name}, nil
	}
	folder, patterns := name, settingsPatterns+" "+definitionPatterns
	if info, err := os.Stat(filepath.Join(name, ".claude")); err == nil && info.IsDir() {
		folder = filepath.Join(name, ".claude")
	} else if slices.Contains([]string{"agents", "commands", "skills"}, filepath.Base(name)) {
		patterns = "*.md */*.md"
	}
	for pattern := range strings.FieldsSeq(patterns) {
		matches, _ := fs.Glob(os.DirFS(folder), pattern)
		for _, match := range matches {
			// A symlink that leads nowhere, as into a submodule that is not checked out, is no file.
			if _, err := os.Stat(filepath.Join(folder, match)); !errors.Is(err, fs.ErrNotExist) {
				files = append(files, filepath.Join(folder, match))
			}
		}
	}
	if files == nil && folder == name {
		return nil, errors.New(name + " holds no settings, skills, commands or agents")
	}
	return files, nil
}

// lintDefinition checks the rules and hooks in the front matter of a skill, a command or an agent.
func lintDefinition(words wording.Catalogue, name, text string) []finding {
	fields := yaml.FrontMatter(text)
	lists := jsontree.NewObject()
	for _, pair := range [...][2]string{{"allowed-tools", "allow"}, {"disallowed-tools", "deny"}} {
		value := fields.Get(pair[0])
		lists.Set(pair[1], jsontree.NewStrings(settings.SplitRules(append(value.Strings(), value.Str()))))
	}
	derived := jsontree.NewObject().Set("permissions", lists).Set("hooks", fields.Get("hooks")).Indented()
	var findings []finding
	for _, f := range advise.CheckUp(engine.Load(&scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Project: derived}})) {
		// What a slip costs a settings file, or what is clutter there, does not hold for front matter.
		if f.Severity == advise.Hint || f.Cost != "" {
			continue
		}
		at := max(strings.Index(text, strings.Trim(f.Span.In(derived), `"`)), 0)
		found := newFinding(name, text, span.Span{Start: at, End: at}, f.Code, inTerminal(words.Finding(f)...))
		found.severity = f.Severity
		findings = append(findings, found)
	}
	return findings
}

// lintFile leaves the machine's folders and other files out, so that everyone gets the same findings.
func lintFile(words wording.Catalogue, name string, scope scenario.Scope, text string) []finding {
	var findings []finding
	for _, f := range advise.CheckUp(engine.Load(&scenario.Scenario{Settings: map[scenario.Scope]string{scope: text}})) {
		found := newFinding(name, text, f.Span, f.Code, wording.Sentences(words.Finding(f), wording.Message.Terminal))
		found.severity = f.Severity
		findings = append(findings, found)
	}
	return findings
}

func scopeOf(system setup.System, name string) scenario.Scope {
	full, _ := filepath.Abs(name)
	switch base := filepath.Base(full); {
	case base == "settings.local.json":
		return scenario.Local
	case base == "managed-settings.json", filepath.Base(filepath.Dir(full)) == settings.DropInFolder:
		return scenario.Managed
	case full == system.UserFile():
		return scenario.User
	}
	return scenario.Project
}
