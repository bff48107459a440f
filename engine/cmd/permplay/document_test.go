package main

import (
	"os"
	"testing"
)

func TestPagesAreTested(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	page := func(block string) string { return "# Rules\n\n~~~permplay\n" + block + "\n~~~\n" }
	inProject(t, map[string]string{
		projectFile: denyRm, "plain.md": "Text.\n", "manual.md": string(manual),
		"right.mdx": page("-- local --\nallow Bash(rm *)\n-- calls --\nallow rm a"),
		"wrong.md":  page("-- calls --\nallow ls\nallow make"),
		"modes.md":  page("view: modes\n-- calls --\nask,ask,classifier,classifier,ask,allow make"),
		"broken.md": page("-- cals --"),
	})
	permplay(t, args("test right.mdx plain.md"), 0, "right.mdx: blocks checked: 1, failures: 0")
	permplay(t, args("test right.mdx wrong.md"), exitFindings, `wrong\.md:6:.*make`)
	permplay(t, args("test modes.md --json"), exitFindings, `"passed": false`, "dontAsk")
	permplay(t, args("test broken.md"), exitFindings, `broken\.md:4:.*unknown section`)
	permplay(t, args("test plain.md"), exitFindings, "None of the pages")
	permplay(t, args("test manual.md"), exitFindings, "None of the pages") // it only quotes its blocks
}

func TestTablesAndPictures(t *testing.T) {
	inProject(t, map[string]string{projectFile: denyRm})
	permplay(t, args("link --table ls", "rm a | mysql -pWint3r2024x"), 0, `(?m)^\| .rm a \\\| mysql -p__MASKED_\d+__. \| Blocked\. \|`, `\]\(<http`)
	permplay(t, args("link --svg", "ls && rm '<a>'"), 0, `^<svg`, `&lt;a&gt;`, "Blocked")
	permplay(t, args("link --svg"), exitMisuse, "need a command")
}
