package main

import (
	"context"
	"errors"
	"flag"
	"maps"
	"net/url"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/link"
	"permplay/engine/mask"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/tool"
	"permplay/engine/track"
	"permplay/engine/wording"
)

// localSite is where ./build.sh serve listens.
const localSite = "http://127.0.0.1:8080/"

func linkCommand(p *process, flags *flag.FlagSet) func([]string) error {
	options, asJSON := launchFlags(flags).callFlags(flags), jsonFlag(flags)
	personal := flags.Bool("personal", false, "also include the user, managed and untracked local files, and hook files that git does not track")
	site := siteFlag(flags)
	open := flags.Bool("open", false, "open the link in the browser")
	table := flags.Bool("table", false, "print the verdicts as a Markdown table, above the link")
	picture := flags.Bool("svg", false, "print the first call's decision as an SVG picture, in place of the link")
	var revealed []string
	flags.Func("reveal", "send the value behind __MASKED_`N`__ as it is; repeatable", func(value string) error {
		number, err := strconv.Atoi(value)
		if err == nil {
			value = mask.Placeholder(number)
		}
		revealed = append(revealed, value)
		return nil
	})
	return func(operands []string) error {
		page, err := playground(*site)
		if err != nil {
			return err
		}
		calls, err := options.calls(operands)
		if err != nil {
			return err
		}
		if (*table || *picture) && (len(calls) == 0 || *asJSON || *table && *picture) {
			return misuse("--table and --svg each need a command, and go with neither the other nor --json")
		}
		reach := setup.Project
		if *personal {
			reach = setup.Personal
		}
		found, err := options.discover(p, reach, calls)
		if err != nil {
			return err
		}
		address, err := p.printLink(found, page, revealed, linkForm{*asJSON, *table, *picture})
		if err != nil || !*open {
			return err
		}
		return openInBrowser(address)
	}
}

func playground(site string) (string, error) {
	address, err := url.Parse(site)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return "", misuse("--site must be an http or https address")
	}
	address.Path, address.Fragment = strings.TrimSuffix(strings.TrimSuffix(address.Path, "/"), "/play")+"/play/", ""
	return address.String(), nil
}

// linkForm says what is printed besides, or in place of, the plain link.
type linkForm struct{ json, table, picture bool }

// printLink prints the link alone on standard output, and what it holds on standard error.
func (p *process) printLink(found *setup.Found, page string, revealed []string, form linkForm) (string, error) {
	s, err := newSession(found, false)
	if err != nil {
		return "", err
	}
	// The reader will try calls of their own, so bring the files that hooks read for everyday ones.
	judge(found.Scenario, []scenario.Call{scenario.Bash("true"), scenario.NewCall(tool.Read, "a"), scenario.NewCall(tool.Write, "a")}, nil, found.Fill)
	found.HideOutsideLinks()
	masked, maskings := mask.Scenario(found.Scenario, revealed...)
	for _, name := range revealed {
		if !slices.ContainsFunc(maskings, func(m mask.Masking) bool { return m.Placeholder == name }) {
			return "", misuse(s.Text("cli.nothingToReveal", wording.OneLine(name)))
		}
	}
	_, results := judge(masked, masked.Calls, nil, nil)
	stamped := link.Stamp(masked, engine.Version, decisions(results))
	fragment, err := link.Encode(stamped)
	if failure, isLinkError := errors.AsType[*link.Error](err); isLinkError {
		return "", errors.New(s.Text(string(failure.Problem), failure.Detail))
	}
	address := page + "#" + fragment
	replaced, shown := s.maskingLines(maskings, revealed)
	warnings := s.linkWarnings(address, masked.Calls, decisions(results))
	if form.json {
		sayJSON(p.stdout, s.withContext(jsontree.NewObject().SetString("link", address).Set("scenario", stamped.JSON()).
			Set("masked", jsontree.NewStrings(replaced)).Set("revealed", jsontree.NewStrings(shown)).Set("warnings", jsontree.NewStrings(warnings))))
		return address, nil
	}
	switch words, _ := loadWords(); { // the session's own wording names files by their unmasked paths
	case form.table:
		say(p.stdout, words.Table(results), "["+words.Say("embed.plain.text").Markdown()+"](<"+address+">)")
	case form.picture:
		say(p.stdout, track.SVG(words, results[0]))
	default:
		say(p.stdout, address)
	}
	say(p.stderr, s.context()...)
	say(p.stderr, section(s.Text("cli.files"), s.includedFiles())...)
	advice := s.Text("cli.noProof")
	if len(replaced) > 0 {
		advice = s.Text("cli.reveal") + " " + advice
	}
	say(p.stderr, section(s.Text("cli.masked"), append(replaced, advice))...)
	say(p.stderr, section(s.Text("cli.revealed"), shown)...)
	say(p.stderr, section(s.Text("cli.warnings"), warnings)...)
	return address, nil
}

// maskingLines says where each value first stands, but not what it is: the output may end up in a log.
func (s *session) maskingLines(maskings []mask.Masking, revealed []string) (replaced, shown []string) {
	for _, m := range mask.Distinct(maskings) {
		line := wording.OneLine(m.Placeholder + "  " + s.Text(string(m.Kind)) + ", " + s.MaskedAt(m))
		if slices.Contains(revealed, m.Placeholder) {
			shown = append(shown, line)
		} else {
			replaced = append(replaced, line)
		}
	}
	return replaced, shown
}

func (s *session) includedFiles() []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(s.found.Scenario.Files)) {
		if !strings.HasSuffix(name, "/") {
			names = append(names, wording.OneLine(relativeTo(s.found.System.Cwd, name)))
		}
	}
	return names
}

func (s *session) linkWarnings(address string, calls []scenario.Call, shared []scenario.Decision) []string {
	var warnings []string
	for i, own := range decisions(s.results) {
		if own != shared[i] {
			warnings = append(warnings, s.Say("share.changed", wording.CallLine(calls[i]), s.Verdict(own), s.Verdict(shared[i])).Terminal())
		}
	}
	if len(address) > link.ChatLimit {
		warnings = append(warnings, s.Say("cli.longLink", strconv.Itoa(len(address))).Terminal())
	}
	return warnings
}

func openInBrowser(address string) error {
	opener := []string{"xdg-open"}
	switch runtime.GOOS {
	case "darwin":
		opener = []string{"open"}
	case "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	return exec.CommandContext(context.Background(), opener[0], append(opener[1:], address)...).Start()
}
