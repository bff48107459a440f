package history

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

type object = map[string]any

// writer writes a transcript. Its keys go on every line.
type writer struct {
	strings.Builder
	keys  object
	calls int
}

func newWriter(folder string) *writer {
	return &writer{keys: object{"cwd": folder, "sessionId": folder}}
}

func (w *writer) line(keys object) {
	maps.Copy(keys, w.keys)
	text, _ := json.Marshal(keys)
	w.WriteString(string(text) + "\n")
}

func (w *writer) call(name string, input, result object) {
	w.calls++
	id := fmt.Sprint(w.keys["sessionId"], w.keys["agentId"], w.calls)
	w.line(object{"type": "assistant", "message": object{"content": []object{{"type": "tool_use", "id": id, "name": name, "input": input}}}})
	if result != nil {
		result["message"] = object{"content": []object{{"type": "tool_result", "tool_use_id": id, "is_error": result["error"] != nil, "content": result["error"]}}}
		w.line(result)
	}
}

func (w *writer) run(times int, commands ...string) {
	for range times {
		for _, command := range commands {
			w.call("Bash", object{"command": command, "description": fmt.Sprint(w.calls)}, nil)
		}
	}
}

func logOf(texts ...string) *Log {
	var transcripts []*Transcript
	for _, text := range texts {
		t := &Transcript{}
		for piece := range slices.Chunk([]byte(text), 37) {
			_, _ = t.Write(piece)
		}
		_ = t.Close()
		transcripts = append(transcripts, t)
	}
	return Merge(transcripts)
}

func review(settings string, texts ...string) *Report {
	base := &scenario.Scenario{Client: scenario.Terminal, Settings: map[scenario.Scope]string{scenario.Project: settings}}
	return Review(logOf(texts...), base, func(p *engine.Policy, call scenario.Call) *engine.Result { return p.Decide(call, nil) })
}

func TestReadingSurvivesWhatRealFilesHold(t *testing.T) {
	const use = `{"type":"tool_use","id":"%s","name":"Bash","input":{"command":"%s"}}`
	line := func(id, command string) string {
		return `{"message":{"content":[` + fmt.Sprintf(use, id, command) + `]}}`
	}
	text := "\ufeff" + line("a", "ls") + "\r\n\n" + line("a", "ls") + "\n" + line("a", "pwd") + "\n" + line("cut", "x")[:50] + "\nplain text\n" +
		`{"type":"progress","data":{"message":` + line("b", "ls") + `}}` + "\n" +
		`{"request":{"messages":[` + line("c", "ls") + `]},"message":{"content":"` + strings.Repeat("x", 3<<20) + `"}}` + "\n" + line("d", "ls")
	log := logOf(text, line("d", "ls"))
	if log.Total != 4 || len(log.Calls) != 2 || log.Calls[0].Count != 3 || log.Broken != 2 {
		t.Errorf("got %+v", log)
	}
}

func TestOnlyWhatDecidesIsKept(t *testing.T) {
	w := newWriter("/a")
	w.call("Write", object{"file_path": "a", "content": "private"}, object{"error": "private"})
	w.call("Agent", object{"subagent_type": "Plan", "description": "private", "prompt": strings.Repeat("private ", 9), "model": "opus"}, nil)
	var kept []string
	for _, call := range logOf(w.String()).Calls {
		kept = append(kept, call.Made().Input.Compact())
	}
	if got := strings.Join(kept, " "); got != `{"file_path":"a","content":""} {"subagent_type":"Plan","description":"","model":"opus","prompt":""}` {
		t.Error(got)
	}
}

func TestEachCallIsJudgedInItsOwnFolderAndMode(t *testing.T) {
	main, helper := newWriter("/Users/al/shop"), newWriter("/Users/al/shop")
	write := func(w *writer, file string) { w.call("Write", object{"file_path": file, "content": ""}, nil) }
	main.keys["timestamp"] = "1"
	write(main, "/Users/al/shop/a")
	main.keys["timestamp"] = "2"
	main.line(object{"type": "permission-mode", "permissionMode": "default"})
	main.keys["cwd"] = "/Users/al/shop/api"
	main.run(1, "cat ../a", "cat ../../a", "cat ../secret", "cat ~/notes")
	main.keys["timestamp"] = "3"
	main.line(object{"type": "user", "permissionMode": "acceptEdits"})
	helper.keys["timestamp"], helper.keys["agentId"], helper.keys["cwd"] = "4", "x", "/Users/al/shop/api"
	write(helper, "/Users/al/shop/b")
	r := review(`{"permissions": {"deny": ["Read(/secret)"], "allow": ["Read(//Users/al/notes)"]}}`, main.String(), helper.String())
	var got []string
	for _, call := range r.Calls {
		got = append(got, string(r.Explain(call).Decision()))
	}
	if strings.Join(got, " ") != "ask allow ask deny allow allow" {
		t.Error(got)
	}
}

func TestTheProposal(t *testing.T) {
	w := newWriter(scenario.DefaultCwd)
	w.run(3, "go test ./a", "go test ./b 2>&1 | tail", "git add a && git commit -m x", "rm -rf dist", "git push origin main", "make lint", "cargo build", "npm run dev &", "cat /srv/docs/a > /dev/null")
	w.run(1, "just once")
	w.call("Bash", object{"command": "make lint fix"}, object{"error": "The user doesn't want to go on."})
	w.call("mcp__db__drop_table", object{}, nil)
	w.call("mcp__db__drop_table", object{}, nil)
	w.call("Edit", object{"file_path": "a"}, nil)
	r := review(`{"permissions": {"ask": ["Bash(cargo *)"], "allow": ["Bash(tail *)", "Bash(tox *)"]}}`, w.String())
	var got []string
	for _, proposed := range r.Rules {
		got = append(got, fmt.Sprint(proposed.Text, proposed.Saves))
	}
	if slices.Sort(got); strings.Join(got, " ") != "Bash(git add *)3 Bash(git commit *)3 Bash(go test *)6 Read(//srv/docs/**)3" {
		t.Error(got)
	}
	choice := r.Proposal()
	if before, after, accepting := r.Prompts(), r.Take(choice), r.Take(Choice{choice.Rules, true}); before != 32 || after != 20 || accepting != 16 {
		t.Error(before, after, accepting)
	}
	if len(r.Unused) != 1 || r.Unused[0].Text != "Bash(tox *)" {
		t.Error(r.Unused)
	}
	r.Take(choice)
	help := map[string]string{}
	for _, cause := range r.Causes {
		if notes := r.Help(cause); notes != nil {
			help[cause.Calls[0].subject] = strings.TrimPrefix(notes[0].Code, "history.help.")
		}
	}
	for subject, want := range map[string]string{
		"go test ./a": "", "git push origin main": "harmful", "make lint": "refused", "cargo build": "yours", "npm run dev &": "habit", "just once": "rare", "a": "acceptEdits",
	} {
		if help[subject] != want {
			t.Errorf("%s: got %q, want %q", subject, help[subject], want)
		}
	}
}

// The counts beside the rules come from a model of which prompt needs which rule. The engine has the last word.
func TestSavingsAreWhatTheEngineCounts(t *testing.T) {
	parts := strings.Split("go test ./a,go vet ./...,npm run lint,npm test,ls,git add .,git commit -m x,rm a,cat /srv/a/b,mkdir a,pytest -q,cd api", ",")
	for seed := range uint64(5) {
		random, w := rand.New(rand.NewPCG(seed, 0)), newWriter(scenario.DefaultCwd)
		for range 150 {
			command := parts[random.IntN(len(parts))]
			for random.IntN(2) == 0 {
				command += []string{" && ", " | ", "; "}[random.IntN(3)] + parts[random.IntN(len(parts))]
			}
			w.run(1, command)
		}
		r := review("{}", w.String())
		rules := r.Proposal().Rules
		after := r.Take(Choice{Rules: rules})
		if len(rules) < 5 || after != Review(r.Log, Choice{Rules: rules}.Apply(r.base), r.decide).Prompts() {
			t.Errorf("seed %d: %v leave %d", seed, rules, after)
		}
		for _, proposed := range r.Rules {
			without := slices.DeleteFunc(slices.Clone(rules), func(text string) bool { return text == proposed.Text })
			if back := r.Take(Choice{Rules: without}) - after; proposed.Chosen && back != proposed.Saves {
				t.Errorf("seed %d: %s saves %d, not %d", seed, proposed.Text, back, proposed.Saves)
			}
		}
	}
}

func TestComparingWithRecordedDecisions(t *testing.T) {
	w := newWriter("/home/alice/shop")
	w.keys["version"] = "9.9.9"
	decided := func(command, verdict, source string, more object) {
		more["decision"], more["source"] = verdict, source
		w.call("Bash", object{"command": command}, object{"permissionDecision": more})
	}
	decided("ls", "accept", "config", object{})
	decided("rm a", "reject", "user_reject", object{"reasonType": "rule"})
	w.call("Bash", object{"command": "npm ci"}, object{"toolDenialKind": "user-rejected"})
	decided("make", "accept", "user_permanent", object{})
	decided("just", "accept", "config", object{})
	decided("echo ghp_0123456789abcdefghijABCDEFGHIJ012345", "accept", "user_temporary", object{})
	r := review(`{"permissions": {"deny": ["Bash(rm *)"], "allow": ["Bash(make *)"]}}`, w.String())
	c := r.Comparison
	if c.Agreed != 3 || c.Excused != 2 || c.Differed != 1 || r.Calls[1].Refused {
		t.Fatalf("got %+v", c)
	}
	report := r.Reproduction(c.Differences[0]).JSON().Compact()
	if strings.Contains(report, "ghp_0") || strings.Contains(report, "alice") || strings.Contains(report, "make") || !strings.Contains(report, `"expect":"ask"`) {
		t.Error(report)
	}
}

func TestAChoiceCountsAsTheSettingsThatItWrites(t *testing.T) {
	w := newWriter(scenario.DefaultCwd)
	w.run(2, "go test ./a", "mkdir a && go vet ./...", "go vet ./a", "sed -i s/a/b/ a && go test ./b", "git push")
	w.call("Edit", object{"file_path": "a"}, nil)
	r := review("{}", w.String())
	all := r.Proposal().Rules
	for _, c := range []Choice{{all, true}, {all[:1], true}, {nil, true}, {all[:1], false}, {all, true}, {}} {
		if got, want := r.Take(c), Review(r.Log, c.Apply(r.base), r.decide).Prompts(); got != want {
			t.Errorf("%v leaves %d, not %d", c, want, got)
		}
	}
	for before, want := range map[string]string{
		`{"permissions": {"defaultMode": "plan"}}`: `{"permissions": {"defaultMode": "acceptEdits"}}`,
		`{"model": "a"}`:     `{"model": "a", "permissions": {"defaultMode": "acceptEdits"}}`,
		`{"permissions": 1}`: `{"permissions": 1}`,
	} {
		s := &scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Local: before}}
		if got := (Choice{AcceptEdits: true}).Apply(s).Settings[scenario.Local]; got != want {
			t.Errorf("%s became %s", before, got)
		}
	}
}

func TestLinesThatRunTogetherAreNotTakenForTheirFirst(t *testing.T) {
	if log := logOf(`{"type":"mode"}` + "\r" + `{"type":"user"}` + "\r"); log.Broken != 1 {
		t.Errorf("got %+v", log)
	}
}

func TestLongOutputIsCutAndLongCallsAreNot(t *testing.T) {
	command := "echo " + strings.Repeat(`"a\`, longestText)
	for pad := range 8 {
		w := newWriter("/a")
		output := "The user doesn't want to" + strings.Repeat(" ", pad) + strings.Repeat("<\"\\", longestText)
		w.call("Bash", object{"command": command}, object{"error": output})
		log := logOf(w.String(), w.String()[:w.Len()-longestText])
		if call := log.Calls[0]; log.Broken != 1 || !call.Refused || call.subject != command {
			t.Errorf("pad %d: got %+v", pad, log)
		}
	}
}
