package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/setup"
	"permplay/engine/wording"
)

func lintCommand(p *process, flags *flag.FlagSet) func([]string) error {
	var scope scenario.Scope
	asJSON := jsonFlag(flags)
	flags.Func("scope", "read the files as this `SCOPE` (default: by each file's name and place)", func(value string) error {
		if scope = scenario.Scope(value); !slices.Contains(scenario.Scopes(), scope) {
			return errors.New(fmt.Sprint("the scopes are ", scenario.Scopes()))
		}
		return nil
	})
	return func(names []string) error {
		if len(names) == 0 {
			return misuse("name at least one settings file")
		}
		findings, err := p.lint(names, scope)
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
		text, readErr := p.readOperand(name)
		if readErr != nil {
			err = cmp.Or(err, readErr)
			continue
		}
		findings = append(findings, lintFile(words, name, cmp.Or(scope, scopeOf(system, name)), text)...)
	}
	return findings, err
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
