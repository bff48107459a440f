package opened

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/setup"
)

// Sighting is what a folder says of the paths that hooks stopped for. It counts only once Wanted is empty.
// A path that lies outside the folder is in none of its lists.
type Sighting struct {
	Wanted []string
	// Absent and Files are to be added to the scenario's.
	Absent []string
	Files  map[string]string
	// Unread lists the files that are there, and that Look would read if told to.
	Unread []string
	// Closed lists what is there and will not be read, and Unsure what a browser may have left out of a listing.
	Closed, Unsure []string
}

// Look looks paths up in a folder that Read has put into the scenario. Only with read does it open any file.
func Look(s *scenario.Scenario, folder *Folder, role scenario.Scope, paths []string, read bool) Sighting {
	h := newHost(folder, role)
	h.putOn(disk.New(s), role)
	seen := Sighting{Files: map[string]string{}}
	for _, asked := range paths {
		whole := h.disk.Abs(asked)
		name := portable(h.disk, whole)
		inner, err := h.inner(whole)
		if err != nil || slices.Contains(s.Absent, name) {
			continue
		}
		switch mode, err := h.stat(inner); {
		case errors.Is(err, fs.ErrNotExist) && h.lacks(inner):
			seen.Absent = append(seen.Absent, name)
		case err != nil:
			seen.Unsure = append(seen.Unsure, name)
		case strings.HasSuffix(asked, "/"): // a scenario cannot say that a folder holds nothing more
		case mode.IsDir():
			seen.Files[name+"/"] = ""
		case setup.IsPrivate(whole), slices.Contains(h.Refused, inner), strings.Contains(h.Texts[inner], "\x00"):
			seen.Closed = append(seen.Closed, name)
		case !read:
			seen.Unread = append(seen.Unread, name)
		default:
			if _, err := h.Open(whole); err == nil {
				seen.Files[name] = h.Texts[inner]
			}
		}
	}
	seen.Wanted = slices.Sorted(maps.Keys(h.wanted))
	return seen
}

// withheldExtensions are those of files that a browser may keep from a page.
const withheldExtensions = ".lnk .scf .url .ini .cfg .dll .manifest .local"

// lacks reports whether a path that is not listed can be taken to be absent. Programs cannot: they are often
// symlinks, which no browser lists.
func (h *host) lacks(inner string) bool {
	if h.FilesOnly || setup.IsCode(inner) || ascii.Listed(withheldExtensions, strings.ToLower(path.Ext(inner))) {
		return false
	}
	for ; inner != "/"; inner = path.Dir(inner) {
		if names, listed := h.Listings[asFolder(path.Dir(inner))]; listed {
			return !slices.ContainsFunc(names, func(name string) bool { return mayBeSame(strings.TrimSuffix(name, "/"), path.Base(inner)) })
		}
	}
	return false
}

// mayBeSame reports whether a disk that ignores case, or how accents are composed, may take two names for one.
func mayBeSame(a, b string) bool {
	beyondASCII := func(c rune) bool { return c > '~' }
	return strings.EqualFold(a, b) || strings.ContainsFunc(a, beyondASCII) && strings.ContainsFunc(b, beyondASCII)
}
