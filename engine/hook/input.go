package hook

import (
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// defaultTimeout is in seconds.
const defaultTimeout = 600

func (s *Session) run(h *settings.Handler, stdin string) Run {
	entrypoint := "sdk-cli"
	if s.Client == scenario.Terminal {
		entrypoint = "cli"
	}
	overridable := []string{"HOME=" + s.Disk.Home, "CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=" + sessionID, "CLAUDE_CODE_ENTRYPOINT=" + entrypoint}
	placeholders := append([]string{"CLAUDE_PROJECT_DIR=" + s.Disk.Cwd}, variables(h)...)
	exported, named := options(h)
	run := Run{
		Handler:  h,
		Command:  h.JSON.Get("command").Str(),
		ExecForm: h.JSON.Get("args") != nil,
		Stdin:    stdin,
		Dir:      s.Disk.Cwd,
		Env:      slices.Concat(overridable, s.Env, placeholders, exported),
		Timeout:  defaultTimeout,
	}
	if timeout := h.JSON.Get("timeout").Float(); timeout > 0 {
		run.Timeout = timeout
	}
	if run.ExecForm {
		placeholders = append(placeholders, named...)
		run.Command = fill(run.Command, placeholders)
		for _, arg := range h.JSON.Get("args").Strings() {
			run.Args = append(run.Args, fill(arg, placeholders))
		}
	}
	run.Command = fill(run.Command, variables(h)) // even in single quotes
	run.Key = run.JSON().Compact()
	return run
}

// variables returns the NAME=value pairs that a plugin's handler gets.
func variables(h *settings.Handler) []string {
	if h.File.Origin == nil {
		return nil
	}
	return h.File.Origin.Variables
}

// optionPrefix starts the placeholder of a plugin's option, which no shell line may hold.
const optionPrefix = "user_config."

// options returns the options of a handler's plugin as NAME=value pairs: for its environment, and for its placeholders.
func options(h *settings.Handler) (exported, named []string) {
	if h.File.Origin != nil {
		for _, option := range h.File.Origin.Options.Members() {
			value := option.Value.Text + strings.Join(option.Value.Strings(), ",")
			exported = append(exported, "CLAUDE_PLUGIN_OPTION_"+strings.ToUpper(option.Key)+"="+value)
			named = append(named, optionPrefix+option.Key+"="+value)
		}
	}
	return exported, named
}

// fill replaces each ${NAME} of some NAME=value pairs.
func fill(text string, pairs []string) string {
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		text = strings.ReplaceAll(text, "${"+name+"}", value)
	}
	return text
}

// These stand in for what differs from one real session to the next.
const (
	sessionID     = "00000000-0000-4000-8000-000000000000"
	promptID      = "00000000-0000-4000-8000-000000000001"
	model         = "claude"
	effort        = "medium"
	contextWindow = 1_000_000
)

func (s *Session) stdin(event Event, call scenario.Call) string {
	input := jsontree.NewObject(slices.Clone(call.Input.Members())...)
	if key := tool.Named(call.Tool).Subject; key == "file_path" && call.Subject() != "" && !s.Disk.Windows {
		input.SetString(key, s.Disk.Abs(call.Subject()))
	}
	if call.Tool == tool.Edit && input.Get("replace_all") == nil {
		input.Set("replace_all", jsontree.NewBool(false))
	}
	message := jsontree.NewObject().
		SetString("session_id", sessionID).
		SetString("transcript_path", s.Disk.Records(s.Disk.Cwd)+"/"+sessionID+".jsonl").
		SetString("cwd", s.Disk.Cwd).
		SetString("prompt_id", promptID).
		SetString("permission_mode", string(s.Mode)).
		Set("effort", jsontree.NewObject().SetString("level", effort)).
		SetString("model", model).
		Set("context_window", jsontree.NewObject().Set("context_window_size", jsontree.NewInt(contextWindow))).
		SetString("hook_event_name", string(event)).
		SetString("tool_name", tool.Named(call.Tool).Name).
		Set("tool_input", input)
	if s.Agent != "" {
		message.SetString("agent_type", s.Agent)
	}
	if s.InSubagent {
		message.SetString("agent_id", "permplay")
	}
	if event == PreToolUse {
		message.SetString("tool_use_id", "toolu_permplay")
	} else {
		message.Set("permission_suggestions", jsontree.NewArray())
	}
	if server := tool.Server(call.Tool); server != "" {
		message.Set("mcp_server", jsontree.NewObject().SetString("name", server))
	}
	return message.Compact() + "\n"
}
