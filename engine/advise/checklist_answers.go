package advise

import "permplay/engine/scenario"

// Question is something about the reader's machine that no browser can see.
type Question string

// The questions.
const (
	// Listed: /status lists the file.
	Listed Question = "listed"
	// Tracked: git tracks the local file.
	Tracked Question = "tracked"
	// Linked: .claude is a symlink.
	Linked Question = "linked"
	// Trusted: the folder's trust dialog was accepted.
	Trusted Question = "trusted"
	// Current: /permissions shows the rule.
	Current Question = "current"
)

// Answers holds a yes or a no for each question that the reader has answered.
type Answers map[Question]bool

// Answer puts into the scenario what an answer says about the environment, and returns the key that
// it has set, or "".
func (q Question) Answer(s *scenario.Scenario, yes bool) string {
	switch q {
	case Tracked:
		s.LocalTracked = yes
		return "localTracked"
	case Trusted:
		s.Trusted = &yes
		return "trusted"
	case Linked:
		if s.Symlinks = nil; yes {
			s.Symlinks = map[string]string{".claude": "/srv/elsewhere"}
		}
		return "symlinks"
	default:
		return ""
	}
}
