package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/survey"
	"permplay/engine/wording"
)

func auditCommand(p *process, flags *flag.FlagSet) func([]string) error {
	where, output := placeFlags(flags, scenario.Flag), defineSurveyFlags(flags)
	shared := flags.Bool("shared", false, "leave out the user's and the managed settings, as on a machine that has none")
	return func(operands []string) error {
		page, err := output.page()
		if err != nil {
			return err
		} else if len(operands) > 1 {
			return misuse("name one folder at most")
		}
		where.folder = append(operands, where.folder)[0]
		found, err := p.gather(where, *shared)
		if err != nil {
			return err
		}
		words, err := loadWords()
		if err != nil {
			return err
		}
		nameFiles(words, found)
		if _, has := found.Scenario.Settings[scenario.Project]; !has {
			// An all-clear for the wrong folder must not pass for the project's.
			words["survey.summary.none"] = words["audit.noProject"] + " " + words["survey.summary.none"]
		}
		var report *survey.Report
		present := newStage(found)
		withHooks(nil, present, func(outcomes hook.Outcomes) []hook.Run {
			report = survey.Audit(present.policy, outcomes)
			return report.Needs
		})
		s := &session{Catalogue: words, found: found, policy: report.Policy}
		switch most := output.most(wording.MaxSurveyed); {
		case *output.json:
			sayJSON(p.stdout, s.withContext(auditJSON(words, report)))
		case *output.markdown:
			say(p.stdout, strings.TrimSuffix(words.AuditMarkdown(report, most, p.auditLink(where, page)), "\n"))
		default:
			say(p.stdout, auditLines(words, report, most)...)
			say(p.stdout, append(s.context(), "", words.Basis(report).Terminal())...)
		}
		if report.Alarming() {
			return errFindings
		}
		return nil
	}
}

// projectAt returns the project that a folder stands for: itself, or the one whose .claude it is.
func projectAt(folder string) (string, error) {
	if info, err := os.Stat(folder); err != nil {
		return "", err
	} else if !info.IsDir() {
		return "", misuse(folder + " is not a folder. To use a settings file, name it with --settings.")
	}
	full, err := filepath.Abs(folder)
	if filepath.Base(full) == ".claude" {
		return filepath.Dir(full), err
	}
	return full, err
}

// gather reads a folder's whole set-up: with alone, only what lies inside it.
func (p *process) gather(where *place, alone bool) (*setup.Found, error) {
	folder, err := projectAt(where.folder)
	if err != nil {
		return nil, err
	}
	system, err := p.system(folder)
	if err != nil {
		return nil, err
	}
	if alone {
		system = system.Holding(system.Cwd, os.DirFS(system.Cwd))
	}
	found, err := readSetUp(system)
	if err == nil {
		err = where.readNamed(found)
	}
	if err != nil {
		return nil, err
	}
	found.Gather()
	return found, nil
}

// auditLink holds only what a team shares, as a link does by default.
func (p *process) auditLink(where *place, page string) string {
	folder, _ := projectAt(where.folder)
	system, _ := p.system(folder) // both have worked before
	found, err := setup.Here(system, setup.Project, new(true))
	if err != nil || where.readNamed(found) != nil {
		return ""
	}
	found.Gather()
	found.HideOutsideLinks()
	found.Scenario.Client = scenario.Terminal
	found.Scenario.Set("report", jsontree.NewBool(true))
	return surveyLink(page, found.Scenario)
}

func auditLines(words wording.Catalogue, r *survey.Report, most int) []string {
	var grid strings.Builder
	quote := wording.Discreet(r.Policy.Scenario)
	table := tabwriter.NewWriter(&grid, 0, 0, 2, ' ', 0)
	for _, row := range words.Grid(r, func(cell string) string { return cell + " !" }) {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t")) // a Builder does not fail
	}
	_ = table.Flush()
	return slices.Concat([]string{
		inTerminal(words.Summary(quote, r)...), "", grid.String(), words.Say("survey.legend").Terminal(),
		inTerminal(words.Say("audit.legend"), words.Say("survey.start", words.ModeName(r.Start))),
	}, sectionLines(words.Sections(r, most, quote, wording.Message.Terminal)...))
}

func auditJSON(words wording.Catalogue, r *survey.Report) *jsontree.Value {
	s, grid, openings, items := r.Policy.Scenario, jsontree.NewObject(), jsontree.NewArray(), jsontree.NewArray()
	for _, row := range r.Rows {
		cells := jsontree.NewObject()
		for _, cell := range row {
			t := cell.Tally()
			cells.Set(string(cell.Mode), jsontree.NewObject().SetString("laxest", cmp.Or(string(t.Laxest), "off")).Set("count", jsontree.NewInt(t.Count)).
				Set("tried", jsontree.NewInt(len(cell.Trials))).Set("beyondEmpty", jsontree.NewInt(t.Beyond)).Set("unsure", jsontree.NewBool(t.Unsure)))
		}
		grid.Set(string(row[0].Effect), cells)
	}
	for _, o := range r.Openings {
		calls := jsontree.NewArray()
		for _, t := range o.Trials {
			calls.Add(sampleJSON(s, t.Sample, t.Result))
		}
		openings.Add(codedJSON(o.Note, words.Opening(wording.Discreet(s), o)...).Set("calls", calls))
	}
	for _, item := range r.Items {
		items.Add(itemJSON(s, item))
	}
	unjudged := jsontree.NewArray()
	for _, text := range r.Unjudged {
		unjudged.Add(jsontree.NewString(wording.Discreet(s)(text)))
	}
	return jsontree.NewObject().Set("found", jsontree.NewBool(r.Alarming())).SetString("start", string(r.Start)).Set("tried", jsontree.NewInt(r.Tried)).
		Set("openings", openings).Set("items", items).Set("unjudged", unjudged).Set("limits", notesJSON(words, s, r.Limits)).Set("grid", grid)
}
