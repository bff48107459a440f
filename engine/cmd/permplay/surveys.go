package main

import (
	"cmp"
	"flag"
	"math"
	"os"
	"path/filepath"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/hookrun"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/jsontree"
	"permplay/engine/link"
	"permplay/engine/mask"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/setup"
	"permplay/engine/survey"
	"permplay/engine/wording"
)

// surveyFlags are those that audit and diff share.
type surveyFlags struct {
	json, markdown, all *bool
	site                *string
}

func defineSurveyFlags(flags *flag.FlagSet) surveyFlags {
	return surveyFlags{
		json: jsonFlag(flags), markdown: flags.Bool("markdown", false, "print Markdown, with a masked playground link"),
		all: flags.Bool("all", false, "cut no list short"), site: siteFlag(flags),
	}
}

func siteFlag(flags *flag.FlagSet) *string {
	return flags.String("site", cmp.Or(os.Getenv("PERMPLAY_SITE"), localSite), "the site's `URL` (default: $PERMPLAY_SITE, or "+localSite+")")
}

// page checks the flags, and returns the playground's address.
func (f surveyFlags) page() (string, error) {
	if *f.json && *f.markdown {
		return "", misuse("give --json or --markdown, not both")
	}
	return playground(*f.site)
}

// most bounds a list that is usually cut at some length.
func (f surveyFlags) most(usually int) int {
	if *f.all {
		return math.MaxInt32
	}
	return usually
}

// stage is a set-up in which hooks run.
type stage struct {
	*setup.Found
	policy *engine.Policy
}

func newStage(found *setup.Found) *stage { return &stage{found, engine.Load(found.Scenario)} }

// withHooks asks until no hook run is needed. Runs with a marked key meet the earlier set-up's files.
func withHooks(earlier, present *stage, ask func(hook.Outcomes) []hook.Run) {
	var runners [2]hookrun.Host
	defer runners[0].Close()
	defer runners[1].Close()
	outcomes := hook.Outcomes{}
	for needs := ask(outcomes); len(needs) > 0; needs = ask(outcomes) {
		for _, run := range needs {
			if strings.HasPrefix(run.Key, advise.PinnedMark) {
				outcomes[run.Key] = earlier.run(&runners[0], run)
			} else {
				outcomes[run.Key] = present.run(&runners[1], run)
			}
		}
	}
}

// run runs a hook, and again for each file that it misses and the set-up has.
func (s *stage) run(runner *hookrun.Host, run hook.Run) (outcome hook.Outcome) {
	for range maxSupplied {
		outcome = runner.Run(s.policy, run)
		if outcome.Gap.Code != gap.MissingScript && outcome.Gap.Code != gap.MissingFile || !s.Supply(outcome.Gap.Subject) {
			break
		}
		s.policy = s.policy.With(s.Scenario)
	}
	return outcome
}

// longestLink leaves room for the rest within GitHub's 65,536 characters for a comment.
const longestLink = 40_000

// surveyLink returns a masked link to a scenario, or "" if that would be too long. The secrets of any further
// versions are masked in it too.
func surveyLink(page string, versions ...*scenario.Scenario) string {
	masked, _ := mask.Together(versions)
	fragment, err := link.Encode(link.Stamp(masked[0], engine.Version, nil))
	if err != nil || len(fragment) > longestLink {
		return ""
	}
	return page + "#" + fragment
}

// readSetUp reads the settings of a folder as they count once it is trusted, since that is what a review is for.
// The folder may also be one in which a managed policy or bare settings are kept.
func readSetUp(system setup.System) (*setup.Found, error) {
	has := func(name string) bool {
		_, err := system.Host.Stat(filepath.Join(system.Cwd, name))
		return err == nil
	}
	if has("managed-settings.json") || has(settings.DropInFolder) {
		system.ManagedDir = system.Cwd
	}
	found, err := setup.Here(system, setup.Machine, new(true))
	if err != nil {
		return nil, err
	}
	found.Scenario.Client = scenario.Terminal
	if bare := filepath.Join(system.Cwd, "settings.json"); has("settings.json") && !has(".claude") {
		file, err := system.Host.Open(bare)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		text, err := setup.ReadAll(bare, file)
		if strings.Contains(text, `"permissions"`) || strings.Contains(text, `"hooks"`) {
			found.Put(scenario.Project, bare, text)
		}
		return found, err
	}
	return found, nil
}

// nameFiles makes the wording name each settings file by the path at which it was read.
func nameFiles(words wording.Catalogue, found *setup.Found) {
	for scope, name := range found.Paths {
		words["scope."+string(scope)+".file"] = relativeTo(found.System.Cwd, name)
	}
}

func sectionLines(sections ...wording.Section) (lines []string) {
	for _, s := range sections {
		lines = append(lines, section(s.Heading, s.Entries)...)
	}
	return lines
}

func notesJSON(words wording.Catalogue, s *scenario.Scenario, notes []advise.Note) *jsontree.Value {
	list := jsontree.NewArray()
	for _, n := range notes {
		list.Add(codedJSON(n, words.Remarked(wording.Discreet(s), n)))
	}
	return list
}

func codedJSON(n advise.Note, sentences ...wording.Message) *jsontree.Value {
	return jsontree.NewObject().SetString("code", n.Code).SetString("message", wording.Sentences(sentences, wording.Message.Text))
}

func sampleJSON(s *scenario.Scenario, sample advise.Sample, result *engine.Result) *jsontree.Value {
	value := jsontree.NewObject().SetString("call", wording.Discreet(s)(wording.CallLine(sample.Call))).SetString("mode", string(result.Mode))
	if sample.Effect != "" {
		value.SetString("effect", string(sample.Effect))
	}
	return value
}

func itemJSON(s *scenario.Scenario, item survey.Item) *jsontree.Value {
	return jsontree.NewObject().SetString("kind", string(item.Kind)).SetString("name", item.Name).SetString("detail", wording.Discreet(s)(item.Detail)).
		SetString("file", wording.ShortPath(s, item.Path)).Set("acts", jsontree.NewBool(item.Acts)).SetString("trust", string(item.Trust))
}
