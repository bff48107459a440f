// Package scenario defines the one input of the engine: settings, an environment and calls.
// Links, examples, puzzles, tests and the command line all use its JSON form.
package scenario

import (
	"cmp"
	"maps"
	"slices"

	"permplay/engine/jsontree"
	"permplay/engine/tool"
)

// Scope names a source of settings.
type Scope string

// The five settings files, and the rules given with --allowedTools and --disallowedTools.
const (
	Managed     Scope = "managed"
	Flag        Scope = "flag"
	Local       Scope = "local"
	Project     Scope = "project"
	User        Scope = "user"
	CommandLine Scope = "cli"
)

// Scopes lists the settings files, strongest first.
func Scopes() []Scope { return []Scope{Managed, Flag, Local, Project, User} }

// Mode is a permission mode.
type Mode string

// The six modes.
const (
	Default     Mode = "default"
	AcceptEdits Mode = "acceptEdits"
	Plan        Mode = "plan"
	Auto        Mode = "auto"
	DontAsk     Mode = "dontAsk"
	Bypass      Mode = "bypassPermissions"
)

// Modes lists the modes in the order that pages show them.
func Modes() []Mode { return []Mode{Default, AcceptEdits, Plan, Auto, DontAsk, Bypass} }

// ParseMode reads a mode's name. "manual" is another name for the default mode.
func ParseMode(name string) (Mode, bool) {
	if name == "manual" {
		return Default, true
	}
	return Mode(name), slices.Contains(Modes(), Mode(name))
}

// Client is the way in which Claude Code was started.
type Client string

// The clients: an interactive session, `claude -p`, and a program that drives it through the Agent SDK.
const (
	Terminal Client = "terminal"
	Print    Client = "print"
	SDK      Client = "sdk"
)

// Clients lists the clients in the order that pages show them.
func Clients() []Client { return []Client{Terminal, Print, SDK} }

// Decision is what happens to a call.
type Decision string

// The decisions. Classifier means that a model decides; Unknown, that the engine cannot tell.
const (
	Allow      Decision = "allow"
	Ask        Decision = "ask"
	Deny       Decision = "deny"
	Classifier Decision = "classifier"
	Unknown    Decision = "unknown"
)

// Decisions lists the decisions.
func Decisions() []Decision { return []Decision{Allow, Ask, Deny, Classifier, Unknown} }

// The folders of a scenario that names none.
const (
	DefaultHome = "/home/dev"
	DefaultCwd  = "/home/dev/project"
)

// Scenario is everything that a decision depends on. The zero value is a trusted, empty project.
type Scenario struct {
	// Settings holds each file's exact text. A file given as an object is printed once, in key order.
	Settings map[Scope]string
	Calls    []Call
	// Client is as given. StartedBy fills in its default.
	Client Client
	// Mode is the --permission-mode flag. When empty, the settings choose.
	Mode                                   Mode
	AllowedTools, DisallowedTools, AddDirs []string
	// AllowBypass is --allow-dangerously-skip-permissions, or a session that has been in bypassPermissions.
	AllowBypass bool
	// Skill and Subagent name the skill that is in use and the subagent that makes the calls, if any.
	Skill, Subagent string
	// AlwaysAsk lists the MCP tools that their server or an organisation marks as needing the user.
	AlwaysAsk []string
	// Home, Cwd and GitRoot are as given. Folders fills in their defaults.
	Home, Cwd string
	GitRoot   *string
	// ConfigDir is CLAUDE_CONFIG_DIR: the folder of the user's settings, when it is not ~/.claude.
	ConfigDir string
	// FlagFile is the path given with --settings, when it is not ~/flags/settings.json.
	FlagFile string
	// LocalFile is the path of the local settings, when they are not at the root of the repository.
	LocalFile string
	// Trusted is nil when the scenario does not say, which counts as trusted.
	Trusted      *bool
	LocalTracked bool
	// Files maps a path to its text; a path that ends in a slash is a folder.
	Files, Symlinks map[string]string
	// Absent lists paths that are known not to exist.
	Absent []string
	// FilesComplete says that no other file exists.
	FilesComplete bool
	// GitBranch and GitClean are what hooks learn from git. Empty and nil mean that the scenario does not say.
	GitBranch string
	GitClean  *bool
	// Variables holds NAME=value for each variable that hooks inherit, and NAME for one that is known to be unset.
	Variables []string
	// HookOutcomes are outcomes that the user states for hooks that cannot be simulated.
	HookOutcomes []HookOutcome
	// Extra keeps the keys that the engine does not read, such as a puzzle. See UnknownKeys.
	Extra []jsontree.Member
}

// Call is one use of a tool.
type Call struct {
	Tool   string
	Input  *jsontree.Value
	Expect Decision
	// Extra keeps the keys that the engine does not read, such as a note.
	Extra []jsontree.Member
}

// HookOutcome is what the user says a hook does.
type HookOutcome struct {
	// Hook is the handler's command, URL or prompt.
	Hook string
	// Call, unless it is nil, limits the outcome to the calls of its tool that have all its inputs.
	Call           *Call
	Exit           int
	Stdout, Stderr string
	// Extra is an object of the keys that nothing reads, or nil.
	Extra *jsontree.Value
}

// Covers reports whether the outcome holds for a call.
func (o HookOutcome) Covers(call Call) bool {
	differs := func(m jsontree.Member) bool {
		return call.Input.Get(m.Key) == nil || call.Input.Get(m.Key).Compact() != m.Value.Compact()
	}
	return o.Call == nil || o.Call.Tool == call.Tool && !slices.ContainsFunc(o.Call.Input.Members(), differs)
}

// Bash returns a call that runs the command.
func Bash(command string) Call { return NewCall(tool.Bash, command) }

// NewCall returns a call of the tool whose main input is subject.
func NewCall(name, subject string) Call {
	input := jsontree.NewObject()
	if key := tool.Named(name).Subject; key != "" {
		input.SetString(key, subject)
	}
	return Call{Tool: name, Input: input}
}

// Subject returns the call's main input: its command, path, URL or name.
func (c Call) Subject() string { return c.Input.Get(tool.Named(c.Tool).Subject).Str() }

// Folders returns the home folder, the working folder and the repository root ("" for none).
func (s *Scenario) Folders() (home, cwd, gitRoot string) {
	home = cmp.Or(s.Home, DefaultHome)
	cwd = cmp.Or(s.Cwd, DefaultCwd)
	if s.GitRoot != nil {
		return home, cwd, *s.GitRoot
	}
	return home, cwd, cwd
}

// StartedBy returns the client. A scenario that names none is a run of `claude -p`.
func (s *Scenario) StartedBy() Client { return cmp.Or(s.Client, Print) }

// IsTrusted reports whether the folder's trust dialog was accepted.
func (s *Scenario) IsTrusted() bool { return s.Trusted == nil || *s.Trusted }

// Clone returns a copy whose maps and lists can change freely. JSON values are shared.
func (s *Scenario) Clone() *Scenario {
	c := *s
	c.Settings = make(map[Scope]string, len(s.Settings))
	maps.Copy(c.Settings, s.Settings)
	c.Files, c.Symlinks = maps.Clone(s.Files), maps.Clone(s.Symlinks)
	c.Calls, c.Extra, c.HookOutcomes = slices.Clone(s.Calls), slices.Clone(s.Extra), slices.Clone(s.HookOutcomes)
	c.AllowedTools, c.DisallowedTools = slices.Clone(s.AllowedTools), slices.Clone(s.DisallowedTools)
	c.AddDirs, c.Absent, c.AlwaysAsk = slices.Clone(s.AddDirs), slices.Clone(s.Absent), slices.Clone(s.AlwaysAsk)
	c.Variables = slices.Clone(s.Variables)
	return &c
}
