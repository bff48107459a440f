package powershell

import (
	"path"
	"strings"

	"permplay/engine/internal/ascii"
)

// The codes of the doubts about a path.
const (
	oddPath      = "powershell.oddPath"
	providerPath = "powershell.providerPath"
	wildcardPath = "powershell.wildcardPath"
	// NetworkPath is a UNC path, which makes Windows send credentials to its host.
	NetworkPath = "powershell.networkPath"
)

// Path is an operand, read as a path.
type Path struct {
	// Name has forward slashes. Where there is a doubt, it is the best guess, for deny rules alone, or "".
	Name string
	// Doubt is the code of the reason why the path cannot be approved, or "".
	Doubt string
}

// Slashed returns an operand without its outer quotes, and with PowerShell's two separators made one.
func Slashed(operand string) string { return strings.ReplaceAll(strings.Trim(operand, `'"`), `\`, "/") }

// WithoutProvider drops a prefix such as `FileSystem::`.
func WithoutProvider(name string) string {
	if _, rest, found := strings.Cut(name, "::"); found {
		return rest
	}
	return name
}

// IsNetworkPath reports whether an operand starts like `\\server\share`.
func IsNetworkPath(operand string) bool {
	return strings.HasPrefix(Slashed(operand), "//") || strings.HasPrefix(operand, `\??\`)
}

// ReadPath reads an operand. Drive letters are the file system's only on Windows.
func ReadPath(operand string, windows bool) Path {
	name := Slashed(operand)
	drive, _, hasColon := strings.Cut(name, ":")
	switch {
	case strings.Contains(name, "`"):
		return Path{strings.ReplaceAll(name, "`", ""), oddPath}
	case strings.Contains(name, "::"):
		return Path{WithoutProvider(name), providerPath}
	case IsNetworkPath(operand):
		return Path{"", NetworkPath}
	case strings.ContainsAny(name, "$%"):
		return Path{folderBefore(name, "$%*?["), oddPath}
	case hasColon && ascii.ConsistsOf(drive, ascii.Letters+ascii.Digits) && (!windows || len(drive) > 1 || !strings.HasPrefix(name[1:], ":/")):
		return Path{"", providerPath}
	case strings.ContainsAny(name, "*?["):
		return Path{folderBefore(name, "*?["), wildcardPath}
	case strings.ContainsAny(operand, `'"`):
		return Path{name, oddPath}
	case len(name) > 1 && name[0] == '~' && name[1] != '/':
		return Path{"", oddPath}
	}
	return Path{Name: name}
}

// folderBefore returns the folder in which the first of some special characters stands.
func folderBefore(name, special string) string {
	return path.Dir(name[:strings.IndexAny(name, special)] + "_")
}
