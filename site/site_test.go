package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"permplay/content"
	"permplay/site/library"
)

const front = "---\ntitle: T\ndescription: D\n---\n"

// build generates the real site with some files added. Compiled assets are empty, which keeps it quick.
func build(t *testing.T, siteURL string, added map[string]string) (output, error) {
	t.Helper()
	t.Chdir("..")
	files := fstest.MapFS{}
	err := fs.WalkDir(content.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{}
			files[name].Data, err = content.FS.ReadFile(name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range added {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	s, err := newSite(files, siteURL)
	if err != nil {
		return nil, err
	}
	defer s.host.Close()
	if err := s.checkExamples(); err != nil {
		return nil, err
	}
	entries, _ := filepath.Glob("site/web/src/entry/*")
	for _, name := range append(entries, "icon.svg", "engine.wasm", "hooks.wasm") {
		s.assets.Add(strings.Replace(filepath.Base(name), ".ts", ".js", 1), nil)
	}
	return s.generate(pageSources())
}

func TestTheWholeSite(t *testing.T) {
	files, err := build(t, "https://example.com/p", map[string]string{
		"en/learn/zz.md": front + "[a](/reference/#wrappers) [b](https://example.org/)\n\n## B {#b}\n",
		"ko/learn/zz.md": front + "[c](/learn/zz/#b)\n",
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ file, holds string }{
		{"learn/zz/index.html", `<a href="../../reference/#wrappers">a</a> <a href="https://example.org/">b</a>`},
		{"learn/zz/index.html", `<link rel="alternate" hreflang="zh-Hans" href="https://example.com/p/zh/learn/zz/">`},
		{"learn/zz/index.html", `<link rel="canonical" href="https://example.com/p/learn/zz/">`},
		{"ko/learn/zz/index.html", `<a href="../../../learn/zz/" hreflang="en">`},
		{"ko/learn/zz/index.html", `data-home="../../" data-root="../../../"`},
		{"zh/learn/zz/index.html", `<div class="prose" lang="en">`},
		{"index.html", `data-decision="deny"`},
		{"guide/embedding/index.html", "https://example.com/p/embed.js"},
		{"sitemap.xml", "<loc>https://example.com/p/ko/play/</loc>"},
		{"404.html", `href="https://example.com/p/zh/play/"`},
		{"offline.js", `"./ko/learn/zz/"`},
	} {
		if !strings.Contains(string(files[c.file]), c.holds) {
			t.Errorf("%s lacks %s", c.file, c.holds)
		}
	}
	if strings.Contains(string(files["sitemap.xml"]), "embed/") {
		t.Error("the sitemap lists the embed page")
	}
}

func TestMistakesStopTheBuild(t *testing.T) {
	for name, c := range map[string]struct{ file, text, want string }{
		"verdict": {"learn/zz", "```example zz\n-- calls --\nallow ls\nallow make\n```", "learn/zz.md:8: zz expects allow, but the engine says ask"},
		"hook":    {"learn/zz", "```example zz\n-- local --\nPreToolUse Bash exit 2\n-- calls --\nallow ls\n```", "zz.md:9: zz expects allow, but the engine says deny"},
		"mode":    {"learn/zz", "```example zz\nview: modes\n-- calls --\nask make\n```", "zz.md:8: zz/dontAsk expects ask"},
		"page":    {"learn/zz", "\n[a](/nowhere/)", "learn/zz.md:6: broken link /nowhere/: there is no such page"},
		"anchor":  {"learn/zz", "[a](/reference/#nothing)", "learn/zz.md:5: broken link /reference/#nothing: the page has no such anchor"},
		"climb":   {"learn/zz", "[a](../../../play/)", "learn/zz.md:5: broken link"},
		"twice":   {"learn/zz", "## A {#a}\n## B {#a}", "the anchor #a twice"},
		"insert":  {"learn/zz", "```insert nothing\n```", `learn/zz.md:5: there is no insert "nothing"`},
		"framing": {"zz", "", "X-Frame-Options must be DENY"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := build(t, "", map[string]string{"en/" + c.file + ".md": front + c.text})
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
		})
	}
}

func TestEveryStepIsTaught(t *testing.T) {
	l, err := library.Load(content.FS)
	if err != nil {
		t.Fatal(err)
	}
	lessons, err := l.Lessons()
	if err != nil || len(lessons) == 0 {
		t.Fatalf("got %d steps, and %v", len(lessons), err)
	}
	for reason, address := range lessons {
		if address == "" {
			t.Errorf(`no heading has teaches="%s"`, reason)
		}
	}
}

func TestOutputReplacesOnlyAnEarlierBuild(t *testing.T) {
	dir := t.TempDir()
	for _, page := range []string{"old.html", "new.html"} {
		if err := (output{"assets/site-A.css": nil, page: nil}).replace(dir); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "old.html")); err == nil {
		t.Error("a page of the earlier build is still there")
	}
	if err := (output{}).replace(filepath.Join(dir, "assets")); err == nil {
		t.Error("a folder with other files was replaced")
	}
}

func TestPercentNeverRoundsUp(t *testing.T) {
	if all, nearly := percent(7, 7), percent(99_999, 100_000); all != "100%" || nearly != "99.99%" {
		t.Errorf("got %s and %s", all, nearly)
	}
}
