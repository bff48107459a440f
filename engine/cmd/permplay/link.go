package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"maps"
	"net/url"
	"os"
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
	"permplay/engine/wording"
)

// localSite is where ./build.sh serve listens.
const localSite = "http://127.0.0.1:8080/"

func linkCommand(p *process, flags *flag.FlagSet) func([]string) error {
	options, asJSON := launchFlags(flags), jsonFlag(flags)
	personal := flags.Bool("personal", false, "also include the user, managed and untracked local files, and their hook scripts")
	site := flags.String("site", cmp.Or(os.Getenv("PERMPLAY_SITE"), localSite), "the site's `URL` (default: $PERMPLAY_SITE, or "+localSite+")")
	open := flags.Bool("open", false, "open the link in the browser")
	return func(operands []string) error {
		page, err := playground(*site)
		if err != nil {
			return err
		}
		calls, err := options.calls(operands)
		if err != nil {
			return err
		}
		reach := setup.Project
		if *personal {
			reach = setup.Personal
		}
		found, err := options.discover(p, reach, calls)
		if err != nil {
			return err
		}
		address, err := p.printLink(found, page, *asJSON)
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

// printLink prints the link alone on standard output, and what it holds on standard error.
func (p *process) printLink(found *setup.Found, page string, asJSON bool) (string, error) {
	s, err := newSession(found)
	if err != nil {
		return "", err
	}
	// The reader will try calls of their own, so bring the files that hooks read for everyday ones.
	judge(found.Scenario, []scenario.Call{scenario.Bash("true"), scenario.NewCall(tool.Read, "a"), scenario.NewCall(tool.Write, "a")}, found.Supply)
	masked, maskings := mask.Scenario(found.Scenario)
	_, results := judge(masked, masked.Calls, func(string) bool { return false })
	stamped := link.Stamp(masked, engine.Version, decisions(results))
	fragment, err := link.Encode(stamped)
	if failure, isLinkError := errors.AsType[*link.Error](err); isLinkError {
		return "", errors.New(s.Text(string(failure.Problem), failure.Detail))
	}
	address := page + "#" + fragment
	var replaced []string
	for _, m := range maskings {
		replaced = append(replaced, wording.OneLine(m.Placeholder+"  "+s.Text(string(m.Kind))+", "+s.MaskedAt(m)))
	}
	warnings := s.linkWarnings(address, masked.Calls, decisions(results))
	if asJSON {
		sayJSON(p.stdout, s.withContext(jsontree.NewObject().SetString("link", address).Set("scenario", stamped.JSON()).
			Set("masked", jsontree.NewStrings(replaced)).Set("warnings", jsontree.NewStrings(warnings))))
		return address, nil
	}
	say(p.stdout, address)
	say(p.stderr, s.context()...)
	say(p.stderr, section(s.Text("cli.files"), s.includedFiles())...)
	say(p.stderr, section(s.Text("cli.masked"), replaced)...)
	say(p.stderr, section(s.Text("cli.warnings"), warnings)...)
	return address, nil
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
