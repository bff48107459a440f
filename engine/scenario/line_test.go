package scenario

import "testing"

func TestReadCall(t *testing.T) {
	for line, want := range map[string]string{
		"npm test":                             "Bash: npm test",
		"Bash(npm test)":                       "Bash: npm test",
		"\u23fa Update(src/a.ts)":              "Edit: src/a.ts",
		" Edit(src/a (1).ts)\n":                "Edit: src/a (1).ts",
		`Read {"file_path": "a"}`:              "Read: a",
		"mcp__github__get_issue":               "mcp__github__get_issue: ",
		`mcp__github__get_issue(owner: "a")`:   "mcp__github__get_issue: ",
		`github - get_issue (MCP)(owner: "a")`: "mcp__github__get_issue: ",
		`github - get_issue(owner: "a") (MCP)`: "mcp__github__get_issue: ",
		"https://a.test/x?a=1&b=(2)":           "WebFetch: https://a.test/x?a=1&b=(2)",
		"Fetch(https://a.test)":                "WebFetch: https://a.test",
		"WebFetch(domain:a.test)":              "WebFetch: https://a.test",
		"WebSearch":                            "WebSearch: ",
		"curl https://a.test":                  "Bash: curl https://a.test",
		"Rscript a.R":                          "Bash: Rscript a.R",
		"Deploy()":                             "Bash: Deploy()",
		"DEBUG=1 make":                         "Bash: DEBUG=1 make",
		"Read the file":                        "Bash: Read the file",
		"":                                     "Bash: ",
	} {
		if call := ReadCall(line); call.Tool+": "+call.Subject() != want {
			t.Errorf("%q reads as %s, want %s", line, call.JSON().Compact(), want)
		}
	}
}
