package history

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"permplay/engine"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

// policies puts one set-up into each situation. It is safe for concurrent use.
type policies struct {
	base  *scenario.Scenario
	mutex sync.Mutex
	// started holds a policy for each start and client, and known one for each whole situation.
	started, known map[Situation]*engine.Policy
}

func newPolicies(base *scenario.Scenario) *policies {
	return &policies{base: base, started: map[Situation]*engine.Policy{}, known: map[Situation]*engine.Policy{}}
}

func (all *policies) in(s Situation) *engine.Policy {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.known[s] == nil {
		all.known[s] = all.make(s)
	}
	return all.known[s]
}

func (all *policies) make(s Situation) *engine.Policy {
	p := all.startedIn(s.Start, s.Client)
	if folder := p.Disk.Abs(s.Folder); !disk.Within(p.Disk.Cwd, folder) {
		p = all.startedIn(s.Folder, s.Client) // a worktree, or a session that was resumed elsewhere
	} else if folder != p.Disk.Cwd {
		p = p.InFolder(folder)
	}
	if mode := cmp.Or(all.base.Mode, s.Mode); mode != "" {
		return p.InMode(mode)
	} else if p.ModeIsBuiltIn {
		return p.InMode(scenario.Default) // a release that states no mode did not start in auto
	}
	return p
}

func (all *policies) startedIn(folder string, client scenario.Client) *engine.Policy {
	key := Situation{Start: folder, Client: client}
	if all.started[key] == nil {
		s := movedTo(all.base, folder)
		s.Client = cmp.Or(client, s.Client)
		all.started[key] = engine.Load(s)
	}
	return all.started[key]
}

// movedTo returns the set-up as if its project lay in another folder, and its home folder above that.
func movedTo(base *scenario.Scenario, folder string) *scenario.Scenario {
	s, from := base.Clone(), disk.New(base)
	if s.Calls = nil; folder == "" || from.Abs(folder) == from.Cwd {
		return s
	}
	s.Cwd, s.GitRoot, s.LocalFile = folder, nil, ""
	if home := homeAbove(folder); home != "" && from.Abs(home) != from.Home {
		s.Home, s.ConfigDir = home, ""
	}
	to := disk.New(s)
	for name, text := range base.Files {
		file, slash := from.Abs(name), name[len(strings.TrimSuffix(name, "/")):]
		if disk.Within(from.Cwd, file) {
			s.Files[path.Join(to.Cwd, file[len(from.Cwd):])+slash] = text
		} else if disk.Within(from.Home, file) {
			s.Files[path.Join(to.Home, file[len(from.Home):])+slash] = text
		}
	}
	return s
}

// homeAbove returns the home folder that a path lies in, as the path spells it, or "".
func homeAbove(folder string) string {
	slashed := strings.ReplaceAll(folder, `\`, "/") + "/"
	if strings.HasPrefix(slashed, "/root/") {
		return "/root"
	}
	start := 0
	if disk.HasDrive(folder) {
		start = len("C:")
	}
	for _, homes := range []string{"/Users/", "/home/"} {
		if name, found := strings.CutPrefix(slashed[start:], homes); found && name != "" {
			return folder[:start+len(homes)+strings.IndexByte(name, '/')]
		}
	}
	return ""
}
