package rule

import (
	"path"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/tool"
)

// Anchors are the folders from which path patterns start.
type Anchors struct {
	// Home serves `~/x`, Source `/x`, and Cwd `x` and `./x`. `//x` starts at the root.
	Home, Source, Cwd string
	// Windows is true where a backslash separates folders, and a drive letter starts at the root.
	Windows bool
}

// PathPattern is a Read or Edit rule's content, ready to match. It follows gitignore.
type PathPattern struct {
	// Root is the folder that the pattern is anchored at, in lower case.
	Root string
	// Exception is true for `!pattern`, which takes back what an earlier pattern matched.
	Exception bool
	segments  []string
	// foldersOnly is true for a pattern that ends in a slash.
	foldersOnly bool
}

// IsForPaths reports whether the rule is for Read or Edit, the two tools whose content is a path.
func (r *Rule) IsForPaths() bool { return r.Tool == tool.Read || r.Tool == tool.Edit }

// PathPattern reads the rule's content as a path. A lone `dir/**` reaches any depth only if
// deep is true, as it is for deny and ask rules.
func (r *Rule) PathPattern(anchors Anchors, deep bool) PathPattern {
	root, text := r.anchored(anchors)
	p, text := PathPattern{Root: strings.ToLower(root)}, strings.ToLower(text)
	if text, p.Exception = strings.CutPrefix(text, "!"); text == "/**" {
		text = "/*"
	}
	text, wholeFolder := strings.CutSuffix(text, "/**")
	if !strings.HasSuffix(text, `\ `) {
		text = strings.TrimRight(text, " ")
	}
	text, p.foldersOnly = strings.CutSuffix(text, "/")
	if text == "" {
		return p
	}
	if p.foldersOnly && strings.HasSuffix(text, "/**") {
		p.foldersOnly = false
	}
	if !strings.Contains(text, "/") && (deep || !wholeFolder) {
		text = "**/" + text
	}
	p.segments = strings.FieldsFunc(respelled(text), func(c rune) bool { return c == '/' })
	return p
}

// Clue returns text that every matching path holds, in lower case.
func (p *PathPattern) Clue() string {
	beforeClasses, _, _ := strings.Cut(strings.Join(p.segments, "/"), "[")
	return strings.Trim(longestPiece(beforeClasses, `*?\`), "/")
}

// anchored returns the folder that a path rule starts at, and the rest: with a leading slash,
// unless the rule is relative.
func (r *Rule) anchored(anchors Anchors) (root, rest string) {
	if anchors.Windows {
		r = &Rule{Content: r.PosixContent()}
	}
	switch {
	case r.IsRelative():
		return anchors.Cwd, strings.TrimPrefix(r.Content, "./")
	case strings.HasPrefix(r.Content, "//"):
		return "/", r.Content[1:]
	case strings.HasPrefix(r.Content, "~/"):
		return anchors.Home, r.Content[1:]
	}
	return anchors.Source, r.Content
}

// PosixContent returns a path rule's content as the documentation spells it for Windows: `C:\x` is
// `//c/x`, `~\x` is `~/x`, and `\\server\x` is `//server/x`.
func (r *Rule) PosixContent() string {
	content := strings.ReplaceAll(r.Content, `\`, "/")
	switch {
	case disk.HasDrive(content):
		return "//" + strings.ToLower(content[:1]) + content[2:]
	case strings.Contains(r.Text, `(\\`) && !strings.HasPrefix(content, "//"):
		return "/" + content // Parse took the two backslashes for one
	}
	return content
}

// Relocated returns an anchored path rule with its fixed start resolved, if that moves it.
func (r *Rule) Relocated(anchors Anchors, resolve func(string) string) (target Rule, moved bool) {
	root, rest := r.anchored(anchors)
	fixed := rest
	if wildcard := strings.IndexAny(rest, "*?["); wildcard >= 0 {
		fixed = rest[:strings.LastIndexByte(rest[:wildcard], '/')+1]
	}
	fixed = strings.TrimSuffix(fixed, "/")
	start := path.Join(root, fixed)
	resolved := resolve(start)
	return Rule{Tool: r.Tool, Content: "/" + resolved + rest[len(fixed):], Form: r.Form}, !r.IsRelative() && resolved != start
}

// IsRelative reports whether a path rule starts at the working folder, without an anchor.
func (r *Rule) IsRelative() bool {
	return !strings.HasPrefix(r.Content, "/") && !strings.HasPrefix(r.Content, "~/")
}

// classSpeller keeps `^` in a class, and a dash at either end of one, plain characters.
var classSpeller = strings.NewReplacer(`\[`, `\[`, "[^", `[\^`, "[-", `[\-`, "-]", `\-]`)

// respelled gives a pattern the meaning for path.Match that it has for Claude Code, which has no
// negated classes, and takes a final star for a wildcard even after a backslash.
func respelled(text string) string {
	if stem, found := strings.CutSuffix(text, `\*`); found {
		text = stem + "*"
	}
	if strings.IndexByte(text, '[') >= 0 {
		return classSpeller.Replace(text)
	}
	return text
}

// Below returns the segments of a lower-case absolute path under root, or nothing if it lies elsewhere.
func Below(root, target string) []string {
	rest, found := strings.CutPrefix(target, strings.TrimSuffix(root, "/"))
	if !found || len(rest) < 2 || rest[0] != '/' {
		return nil
	}
	return strings.Split(rest[1:], "/")
}

// Matches reports whether the pattern names exactly this path, given as lower-case segments under Root.
// What lies inside a matched folder is the caller's to infer.
func (p *PathPattern) Matches(target []string, folder bool) bool {
	if len(p.segments) == 0 || p.foldersOnly && !folder {
		return false
	}
	// On a mismatch, the last `**` takes one more segment.
	at, next, star, starNext := 0, 0, -1, 0
	for next < len(target) {
		switch {
		case at < len(p.segments) && p.segments[at] == "**":
			if star, starNext, at = at, next, at+1; at == len(p.segments) {
				return true
			}
		case at < len(p.segments) && matchSegment(p.segments[at], target[next]):
			at, next = at+1, next+1
		case star >= 0:
			starNext++
			at, next = star+1, starNext
		default:
			return false
		}
	}
	return at == len(p.segments)
}

func matchSegment(pattern, name string) bool {
	if !strings.ContainsAny(pattern, `*?[\`) {
		return pattern == name
	}
	matched, _ := path.Match(pattern, name) // a malformed pattern matches nothing
	return matched
}
