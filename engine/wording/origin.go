package wording

import (
	"cmp"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// FileName returns the short name of a scope's file, such as ".claude/settings.json". A further
// settings file has its path as its scope.
func (c Catalogue) FileName(scope scenario.Scope) string {
	return cmp.Or(c["scope."+string(scope)+".file"], string(scope))
}

// Origin is the place in a settings file that a step points to.
type Origin struct {
	File *settings.File
	Span span.Span
}

// OriginOf returns the place of a step's rule or hook. File is nil if it has neither.
func OriginOf(step engine.Step) Origin {
	switch {
	case step.Rule != nil:
		return Origin{step.Rule.File, step.Rule.Span}
	case step.Hook != nil:
		return HandlerOrigin(step.Hook.Handler)
	}
	return Origin{}
}

// HandlerOrigin returns the place of a handler's command, URL or prompt.
func HandlerOrigin(h *settings.Handler) Origin {
	for _, member := range h.JSON.Members() {
		if member.Value.Str() == h.Name {
			return Origin{h.File, member.Value.Span}
		}
	}
	return Origin{h.File, h.JSON.Span}
}

// Place returns "FILE:LINE", or the name alone for what stands in no settings file.
func (c Catalogue) Place(o Origin) string {
	if o.File.Scope == scenario.CommandLine || o.File.Origin != nil {
		return c.FileName(o.File.Scope)
	}
	line, _ := o.Span.Position(o.File.Text)
	return c.FileName(o.File.Scope) + ":" + strconv.Itoa(line)
}

// ShortPath writes a path as people know it: from the project, or from the home folder.
func ShortPath(s *scenario.Scenario, path string) string {
	home, cwd, _ := s.Folders()
	for _, separator := range [...]string{"/", `\`} {
		if rest, inside := strings.CutPrefix(path, cwd+separator); inside && cwd != home {
			return rest
		}
		if rest, inside := strings.CutPrefix(path, home+separator); inside {
			return "~" + separator + rest
		}
	}
	return path
}
