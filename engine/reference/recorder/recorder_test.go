package recorder

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

func result(text, meta string) string {
	return `{"type":"user","message":{"content":[{"tool_use_id":"toolu_call0","content":"` + text + `"}]},"tool_result_meta":[` + meta + "]}\n"
}

func decided(decision, rest string) string {
	return `{"permission_decision":{"decision":"` + decision + `",` + rest + `}}`
}

func TestEventsBecomeVerdicts(t *testing.T) {
	const asked = `{"type":"control_request","request":{"tool_use_id":"toolu_call0","decision_reason_type":"other",` +
		`"decision_reason":"prose","blocked_path":"/a","permission_suggestions":[{"type":"setMode"},` +
		`{"rules":[{"toolName":"Bash","ruleContent":"make *"},{"toolName":"Read"}]}]}}` + "\n"
	denied := func(by string) string {
		return `{"type":"system","subtype":"permission_denied","tool_use_id":"toolu_call0","message":"prose","decision_reason_type":"` + by + "\"}\n"
	}
	gone := result("prose", `{"call_ended":"target_unavailable"}`)
	for _, test := range []struct{ name, tool, events, want string }{
		{"allowed", "Bash", result("ok", decided("accept", `"source":"config","reason_type":"rule"`)), `"allow",{"by":"rule"}`},
		{"allowed, with only a source", "Bash", result("ok", decided("accept", `"source":"config"`)), `"allow",{"by":"config"}`},
		{"prompted", "Bash", asked + result(declined, ""), `"ask",{"by":"other","path":"/a","offers":["Bash(make *)","Read"]}`},
		{"a hook answers the prompt", "Bash", asked + result("ok", decided("accept", `"source":"hook"`)), `"allow",{"by":"hook"}`},
		{"nobody to ask", "Bash", denied("rule") + result("prose", `{"non_execution_kind":"user-rejected"}`), `"ask",{"by":"rule"}`},
		{"denied", "Bash", denied("rule") + result("prose", decided("reject", `"source":"config"`)), `"deny",{"by":"rule"}`},
		{"blocked by a hook", "Bash", result("prose", decided("reject", `"source":"hook"`)), `"deny",{"by":"hook"}`},
		{"classified", "Bash", denied("classifier") + result("prose", ""), `"classifier",{}`},
		{"removed", "mcp__a__b", gone, `"deny",{"by":"toolRemoved"}`},
		{"never there", "PowerShell", gone, `"undecided",{}`},
		{"invalid input", "Bash", result("prose", ""), `"undecided",{}`},
		{"no start", "Bash", "", `"undecided",{}`},
	} {
		s, err := readSession([]byte(test.events))
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		tree, _ := jsontree.Parse(`{"calls":[{"tool":"` + test.tool + `","observed":{"said":"old"}}]}`)
		s.annotate(tree, "1.2.3")
		call := tree.Get("calls").List()[0]
		if got := call.Get("expect").Compact() + "," + call.Get("observed").Compact(); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestGateLetsOnlyHooksThrough(t *testing.T) {
	for _, test := range []struct {
		line             string
		isHook, mayStart bool
	}{
		{"exit 2", true, true}, {"'" + serverPath + "'", false, true},
		{"touch a", false, false}, {"eval 'exit 2' && pwd -P >| /tmp/cwd", true, false}, {serverPath + "; touch a", false, false},
	} {
		if got := mayRun(test.line, test.isHook); got != test.mayStart {
			t.Errorf("%s: got %v", test.line, got)
		}
	}
}

func TestJailSharesNothingWritable(t *testing.T) {
	args := jailArguments("/cli", "/self", "/extra")
	for _, needed := range []string{"--unshare-all", "--clearenv", "--new-session", "--die-with-parent", "--cap-drop"} {
		if !slices.Contains(args, needed) {
			t.Errorf("%s is missing", needed)
		}
	}
	for i, arg := range args {
		shared := strings.Contains(arg, "bind") || strings.HasPrefix(arg, "--share")
		if shared && (!strings.HasPrefix(arg, "--ro-bind") || !slices.Contains([]string{"/usr", "/etc/alternatives", "/cli", "/self", "/extra", "0"}, args[i+1])) {
			t.Errorf("%s %s lets the real system in", arg, args[i+1])
		}
	}
}

func TestModelMakesOneCallATurn(t *testing.T) {
	const start, made = `{"content":"` + opening + `"}`, `,{"content":[{"type":"tool_use","id":"toolu_call`
	m := &model{calls: []scenario.Call{scenario.Bash("first"), scenario.Bash("second")}}
	for body, want := range map[string]string{
		`"tools":[],"messages":[` + start + `]`:                "first",
		`"tools":[],"messages":[` + start + made + `0"}]}]`:    "second",
		`"tools":[],"messages":[` + start + made + `1"}]}]`:    "end_turn",
		`"tools":[],"messages":[{"content":"for a subagent"}]`: "end_turn",
		`"messages":[` + start + `]`:                           "end_turn",
	} {
		response := httptest.NewRecorder()
		m.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/v1/messages", strings.NewReader(`{"stream":true,`+body+`}`)))
		if !strings.Contains(response.Body.String(), want) {
			t.Errorf("%s: want %s in %s", body, want, response.Body)
		}
	}
}

func TestUnrecordableScenariosAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"calls":[],"mdoe":"plan"}`:                       "mdoe",
		`{"calls":[],"home":"/Users/a"}`:                   "home",
		`{"calls":[],"client":"terminal","trusted":false}`: "not trusted",
	} {
		if _, err := new(Recorder).Record(t.Context(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
