package release

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

const checkout = "../.."

// shell runs the commands of an install in a folder outside the checkout, and then the installed program.
func shell(t *testing.T, folder, script string) {
	t.Helper()
	root, _ := filepath.Abs(checkout)
	command := exec.CommandContext(t.Context(), "sh", "-ec", script+`
		$permplay --version
		echo '{"permissions": {"deny": ["Bash(rm *)"]}}' > rules.json
		$permplay explain --settings rules.json 'rm a'
		$permplay nonsense || echo "exit $?"`)
	command.Dir, command.Env = folder, append(os.Environ(), "CHECKOUT="+root, "npm_config_cache="+folder+"/cache",
		"npm_config_audit=false", "npm_config_update_notifier=false")
	output, err := command.CombinedOutput()
	if !regexp.MustCompile(`(?s)permplay \d+\.\d+\.\d+, modelling Claude Code.*Blocked.*exit 2`).Match(output) {
		t.Errorf("%v: %s", err, output)
	}
}

func TestInstalls(t *testing.T) {
	files, err := Make(checkout, []Target{{runtime.GOOS, runtime.GOARCH}})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(files[r.URL.Path[1:]]) // a failure shows in the install
	}))
	defer server.Close()
	for name, script := range map[string]string{
		"archive": `shasum -a 256 -c SHA256SUMS; tar -xzf permplay-*.tar.gz; permplay=$(echo ./permplay-*/permplay)
			grep -q mvdan.cc/sh permplay-*/THIRD-PARTY-NOTICES.txt`,
		"tarball":           `permplay="npx --yes --offline $(echo ./permplay-*.tgz)"`,
		"tarball's address": `permplay="npx --yes ` + server.URL + `/$(echo permplay-*.tgz)"`,
		"git URL":           `git clone -q "file://$CHECKOUT" source; GOBIN=$PWD go -C source install -trimpath ./engine/cmd/permplay; permplay=./permplay`,
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			for name, data := range files {
				if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			shell(t, folder, script)
		})
	}
}

func TestTheManualNamesThisVersion(t *testing.T) {
	version, versionErr := os.ReadFile(filepath.Join(checkout, program, "version.txt"))
	manual, err := os.ReadFile(filepath.Join(checkout, "docs", "cli.md"))
	named := regexp.MustCompile(`permplay-(\d+\.\d+\.\d+)`).FindAllStringSubmatch(string(manual), -1)
	if err != nil || versionErr != nil || named == nil {
		t.Fatal(err, versionErr, named)
	}
	for _, name := range named {
		if name[1] != strings.TrimSpace(string(version)) {
			t.Errorf("the manual names %s, and the version is %s", name[0], version)
		}
	}
}

func TestAZipHoldsItsFiles(t *testing.T) {
	data, err := zipped("a", []entry{{"b.exe", []byte("code"), true}})
	archive, openErr := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil || openErr != nil {
		t.Fatal(err, openErr)
	}
	if got, err := fs.ReadFile(archive, "a/b.exe"); string(got) != "code" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAModuleWithoutALicenceIsRefused(t *testing.T) {
	if _, err := notices(map[string]string{"bare": t.TempDir()}, ""); err == nil || !strings.Contains(err.Error(), "bare") {
		t.Errorf("got %v", err)
	}
}
