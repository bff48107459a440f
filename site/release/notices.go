package release

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// NoticesFile holds the licences of what a download or the site bundles.
const NoticesFile = "THIRD-PARTY-NOTICES.txt"

// PyodideNotices are the licences of Pyodide and of what it is built from, which its npm package lacks.
//
//go:embed pyodide-notices.txt
var PyodideNotices string

// GoNotices returns the licences of Go and of each module that some packages are built from, in an environment.
func GoNotices(checkout string, env []string, packages ...string) (string, error) {
	const format = `{{if .Standard}}Go={{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}={{.Module.Dir}}{{end}}`
	list := exec.Command("go", append([]string{"list", "-deps", "-f", format}, packages...)...)
	list.Dir, list.Env = checkout, append(os.Environ(), env...)
	output, err := list.Output()
	if err != nil {
		return "", fmt.Errorf("go list: %w", err)
	}
	folders := map[string]string{}
	for line := range strings.Lines(string(output)) {
		if name, folder, found := strings.Cut(strings.TrimSpace(line), "="); found {
			folders[name] = folder
		}
	}
	return notices(folders, "")
}

// NpmNotices returns the licences of the packages that a folder's lock file installs for production. For one that
// ships no licence text, it gives the licence's name, and where the source is.
func NpmNotices(web string) (string, error) {
	var lock struct {
		Packages map[string]struct {
			Version, License string
			Dev, Optional    bool
		}
	}
	data, err := os.ReadFile(filepath.Join(web, "package-lock.json"))
	if err := errors.Join(err, json.Unmarshal(data, &lock)); err != nil {
		return "", err
	}
	var all strings.Builder
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		if p := lock.Packages[folder]; folder != "" && !p.Dev && !p.Optional {
			name := strings.TrimPrefix(folder, "node_modules/") + " " + p.Version
			text, err := notices(map[string]string{name: filepath.Join(web, folder)}, "Licence: "+p.License+". Its source is in the npm package of that name.\n")
			if all.WriteString(text); err != nil {
				return "", err
			}
		}
	}
	return all.String(), nil
}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// notices reads the licence files in each folder. Without a fallback, a folder that has none is an error.
func notices(folders map[string]string, fallback string) (string, error) {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(folders[name])
		var texts []byte
		for _, e := range entries {
			if noticeName.MatchString(e.Name()) && !e.IsDir() {
				text, readErr := os.ReadFile(filepath.Join(folders[name], e.Name()))
				texts, err = append(append(texts, text...), '\n'), errors.Join(err, readErr)
			}
		}
		if texts == nil {
			texts = []byte(fallback)
		}
		if err != nil || len(texts) == 0 {
			return "", errors.Join(fmt.Errorf("no licence was read for %s", name), err)
		}
		fmt.Fprintf(&all, "======== %s ========\n\n%s\n", name, texts)
	}
	return all.String(), nil
}
