package setup

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/internal/ascii"
)

// Fill tells the scenario what a hook stopped for, and reports whether it learnt anything. The branch and the
// variables are this machine's, so only a scenario that stays here gets them.
func (f *Found) Fill(lack hook.Remark) bool {
	switch s := f.Scenario; {
	case lack.Code == gap.MissingScript || lack.Code == gap.MissingFile:
		return f.Supply(lack.Subject)
	case f.reach != Machine:
	case lack.Code == gap.Variable:
		variable := lack.Subject
		if value, set := os.LookupEnv(variable); set {
			variable += "=" + value
		}
		s.Variables = append(s.Variables, variable)
		f.note("found.variable", lack.Subject)
		return true
	case lack.Code == gap.GitBranch:
		head, _, _ := readIfPresent(f.System.Host, filepath.Join(f.onMachine(f.disk.GitRoot), ".git", "HEAD"))
		branch, onBranch := strings.CutPrefix(strings.TrimSpace(head), "ref: refs/heads/")
		if onBranch {
			s.GitBranch = branch
		}
		return onBranch
	}
	return false
}

// AddImports adds what the scenario's Python and JavaScript files seem to load. Python does not run on the command line,
// so it cannot ask for them, and a link needs them.
func (f *Found) AddImports() {
	for _, name := range slices.Sorted(maps.Keys(f.Scenario.Files)) {
		if ascii.Listed(".py .js .mjs .cjs .ts", path.Ext(name)) {
			f.follow(f.disk.Abs(name), strings.NewReplacer())
		}
	}
}

// addManifest adds the package.json that says whether Node.js reads a script as CommonJS or as a module.
func (f *Found) addManifest(script string) {
	if extension := path.Ext(script); extension != ".js" && extension != ".ts" {
		return
	}
	for folder := path.Dir(script); f.isUsers(folder) && folder != "/"; folder = path.Dir(folder) {
		if _, present, _ := f.readPublic(f.onMachine(folder + "/package.json")); present {
			f.supply(HookFile, folder+"/package.json")
			return
		}
	}
}
