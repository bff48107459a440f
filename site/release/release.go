// Package release packs the command line for download: an archive for each system, and one npm tarball
// for them all. It publishes nothing.
package release

import (
	"crypto/sha256"
	_ "embed" // for the launcher
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Target is a system and an architecture, as Go names them.
type Target struct{ OS, Arch string }

// Targets lists what a release is built for.
func Targets() (targets []Target) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		targets = append(targets, Target{system, "amd64"}, Target{system, "arm64"})
	}
	return targets
}

const (
	program = "./engine/cmd/permplay"
	// Checksums is the file that lists the others, in the form that sha256sum checks.
	Checksums = "SHA256SUMS"
)

//go:embed launcher.cjs
var launcher []byte

// Make builds a checkout's command line for the targets, and returns the files of the release by name.
func Make(checkout string, targets []Target) (map[string][]byte, error) {
	text, versionErr := os.ReadFile(filepath.Join(checkout, program, "version.txt"))
	manual, manualErr := os.ReadFile(filepath.Join(checkout, "docs", "cli.md"))
	notices, err := GoNotices(checkout, nil, program)
	if err := errors.Join(versionErr, manualErr, err); err != nil {
		return nil, err
	}
	version := strings.TrimSpace(string(text))
	papers := []entry{{"README.md", manual, false}, {NoticesFile, []byte(notices), false}}
	files, packaged := map[string][]byte{}, slices.Concat(papers, []entry{{"package.json", manifest(version), false}, {"permplay.cjs", launcher, true}})
	for _, target := range targets {
		binary, err := compile(checkout, target)
		if err != nil {
			return nil, err
		}
		name := fmt.Sprintf("permplay-%s-%s-%s", version, target.OS, target.Arch)
		if target.OS == "windows" {
			files[name+".zip"], err = zipped(name, append(papers, binary))
		} else {
			files[name+".tar.gz"], err = tarred(name, append(papers, binary))
		}
		if err != nil {
			return nil, err
		}
		binary.name = target.OS + "-" + target.Arch + "/" + binary.name
		packaged = append(packaged, binary)
	}
	if files["permplay-"+version+".tgz"], err = tarred("package", packaged); err != nil {
		return nil, err
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(files[name]), name)
	}
	files[Checksums] = sums
	return files, nil
}

func compile(checkout string, target Target) (entry, error) {
	name := "permplay"
	if target.OS == "windows" {
		name += ".exe"
	}
	output := filepath.Join(".build", target.OS+"-"+target.Arch, name)
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, program)
	build.Dir, build.Env = checkout, append(os.Environ(), "CGO_ENABLED=0", "GOOS="+target.OS, "GOARCH="+target.Arch)
	if log, err := build.CombinedOutput(); err != nil {
		return entry{}, fmt.Errorf("compiling for %s/%s: %w\n%s", target.OS, target.Arch, err, log)
	}
	data, err := os.ReadFile(filepath.Join(checkout, output))
	return entry{name, data, true}, err
}

func manifest(version string) []byte {
	data, _ := json.MarshalIndent(map[string]any{ // strings always marshal
		"name": "permplay", "version": version, "private": true, "bin": map[string]string{"permplay": "permplay.cjs"},
		"description": "An unofficial model of Claude Code's permission system",
	}, "", "  ")
	return data
}
