package wording

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"permplay/content"
	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/mask"
	"permplay/engine/scenario"
)

func english(t *testing.T) Catalogue {
	t.Helper()
	words, err := content.Messages(content.FS, content.English)
	if err != nil {
		t.Fatal(err)
	}
	return words
}

func TestUsersTextStaysTextInAReport(t *testing.T) {
	const hostile = "a`\n```\n````\n~~~\n# EVIL\r<img src=EVIL> [EVIL](http://EVIL.example) *EVIL* `` www.EVIL.example"
	quoted := jsontree.Quote(hostile)
	s, err := scenario.Parse(strings.ReplaceAll(`{"settings":{"user":TEXT,"project":{"permissions":{"deny":["Bash(a*)",TEXT]},
		"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":TEXT}]}]}}},"cwd":TEXT,"files":{TEXT:TEXT},"allowedTools":[TEXT],
		"hookOutcomes":[{"hook":TEXT,"exit":1,"stdout":TEXT}],
		"calls":[{"tool":"Bash","input":{"command":TEXT}},{"tool":TEXT},{"tool":"Read","input":{"file_path":TEXT}}]}`, "TEXT", quoted))
	if err != nil {
		t.Fatal(err)
	}
	policy := engine.Load(s)
	var results []*engine.Result
	for _, call := range s.Calls {
		results = append(results, policy.Decide(call, nil))
	}
	report := []byte(english(t).Report(policy, results, "https://example.com/play/#v1.a"))
	counts := map[ast.NodeKind]int{}
	root := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(report))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			counts[node.Kind()]++
		}
		return ast.WalkContinue, nil
	})
	for kind, want := range map[ast.NodeKind]int{
		ast.KindHeading: 3, ast.KindLink: 1, ast.KindFencedCodeBlock: 7, ast.KindEmphasis: len(s.Calls),
		ast.KindAutoLink: 0, ast.KindRawHTML: 0, ast.KindHTMLBlock: 0, ast.KindImage: 0,
	} {
		if counts[kind] != want {
			t.Errorf("%d of %v, want %d, in\n%s", counts[kind], kind, want, report)
		}
	}
}

func TestMaskedAt(t *testing.T) {
	for want, masking := range map[string]mask.Masking{
		".claude/settings.json:3": {Field: "settings", Item: "project", Line: 3},
		"call 2":                  {Field: "calls", Item: "2"},
		"a.sh:1":                  {Field: "files", Item: "a.sh", Line: 1},
		"allowedTools 1":          {Field: "allowedTools", Item: "1"},
	} {
		if got := english(t).MaskedAt(masking); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
