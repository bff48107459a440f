// Package memfs is the file system that a hook sees: the scenario's files and what the hook writes.
//
// A path is present, absent or unknown. Asking about an unknown one raises a gap.
package memfs

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine/hookrun/script/gap"
)

// Node is a file, a folder or a symbolic link.
type Node struct {
	// Type is 0, fs.ModeDir, fs.ModeSymlink or fs.ModeDevice.
	Type fs.FileMode
	// data is a file's content or a link's target.
	data []byte
	// partial marks a file or folder that may hold more than we know.
	partial bool
}

// Write appends to the file.
func (n *Node) Write(data []byte) (int, error) {
	if n.Type != fs.ModeDevice {
		n.data = append(n.data, data...)
	}
	return len(data), nil
}

// Size returns the length of what is known of a file.
func (n *Node) Size() int { return len(n.data) }

// IsDir reports whether the node exists and is a folder.
func (n *Node) IsDir() bool { return n != nil && n.Type == fs.ModeDir }

// FS holds nodes by absolute path. A nil node is known to be absent.
type FS struct {
	nodes map[string]*Node
}

// New returns a file system with only a root. When complete, what is never added does not exist.
func New(complete bool) *FS {
	return &FS{nodes: map[string]*Node{"/": {Type: fs.ModeDir, partial: !complete}}}
}

// Abs makes name absolute. It keeps ".." parts, which mean something else after a link.
func Abs(dir, name string) string {
	if path.IsAbs(name) {
		return name
	}
	return dir + "/" + name
}

// AddFile puts a file at the path, and folders above it.
func (f *FS) AddFile(name, text string) { f.add(name, &Node{data: []byte(text)}) }

// AddDevice puts a device at the path that is empty and swallows what is written.
func (f *FS) AddDevice(name string) { f.add(name, &Node{Type: fs.ModeDevice}) }

// AddLink puts a symbolic link at the path, and folders above it.
func (f *FS) AddLink(name, target string) {
	f.add(name, &Node{Type: fs.ModeSymlink, data: []byte(target)})
}

// AddDir makes sure of a folder at the path, and of those above it.
func (f *FS) AddDir(name string) {
	if name = f.Resolve(name); f.nodes[name] == nil {
		f.add(name, &Node{Type: fs.ModeDir, partial: f.unknown(name)})
	}
}

// AddOpaqueDir adds a folder of which only what is added later is known.
func (f *FS) AddOpaqueDir(name string) {
	f.AddDir(name)
	if node := f.nodes[f.Resolve(name)]; node.IsDir() {
		node.partial = true
	}
}

func (f *FS) add(name string, node *Node) {
	name = f.resolveParent(name)
	f.AddDir(path.Dir(name))
	if name != "/" {
		f.nodes[name] = node
	}
}

const (
	maxLinks = 40
	maxPath  = 4096
)

// Resolve follows every link in an absolute path, whether or not its end exists.
func (f *FS) Resolve(name string) string {
	resolved, links := "/", 0
	for rest := name; rest != ""; {
		if links > maxLinks || len(rest) > maxPath {
			gap.Raise(gap.MissingFile, name)
		}
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		next := path.Join(resolved, part)
		if node := f.nodes[next]; node != nil && node.Type == fs.ModeSymlink {
			links++
			resolved, rest = "/", Abs(resolved, string(node.data))+"/"+rest
		} else {
			resolved = next
		}
	}
	return resolved
}

func (f *FS) resolveParent(name string) string {
	dir, base := path.Split(name)
	return path.Join(f.Resolve(dir), base)
}

// unknown reports whether nothing says if the resolved path exists.
func (f *FS) unknown(name string) bool {
	for above := name; ; above = path.Dir(above) {
		if node, listed := f.nodes[above]; listed {
			return above != name && node.IsDir() && node.partial
		}
	}
}

// Unknown reports whether asking about the path would raise a gap.
func (f *FS) Unknown(name string) bool { return f.unknown(f.Resolve(name)) }

func (f *FS) lookup(name string) *Node {
	if f.unknown(name) {
		gap.Raise(gap.MissingFile, name)
	}
	return f.nodes[name]
}

// Stat returns what the path leads to, or nil.
func (f *FS) Stat(name string) *Node {
	node := f.lookup(f.Resolve(name))
	if strings.HasSuffix(name, "/") && !node.IsDir() {
		return nil
	}
	return node
}

// Link returns the target of a symbolic link, or "" for anything else.
func (f *FS) Link(name string) string {
	if node := f.lookup(f.resolveParent(name)); node != nil && node.Type == fs.ModeSymlink {
		return string(node.data)
	}
	return ""
}

// Read returns a file's text.
func (f *FS) Read(name string) (text string, ok bool) {
	node := f.Stat(name)
	if node == nil || node.IsDir() {
		return "", false
	}
	if node.partial {
		gap.Raise(gap.MissingFile, f.Resolve(name))
	}
	return string(node.data), true
}

// Create opens a file for writing, or returns nil. An unknown folder is taken to exist.
func (f *FS) Create(name string, keep bool) *Node {
	name = f.Resolve(name)
	dir := path.Dir(name)
	if f.nodes[name].IsDir() || !f.unknown(dir) && !f.nodes[dir].IsDir() {
		return nil
	}
	if f.nodes[name] == nil {
		f.add(name, &Node{partial: f.unknown(name)})
	}
	node := f.nodes[name]
	if !keep {
		node.data, node.partial = nil, false
	}
	return node
}

// Remove makes the path, and all under it, absent.
func (f *FS) Remove(name string) {
	if name = f.resolveParent(name); name != "/" {
		maps.DeleteFunc(f.nodes, func(other string, _ *Node) bool { return strings.HasPrefix(other, name+"/") })
		f.nodes[name] = nil
	}
}

// Texts returns what is known of each file whose name has the ending, by its path.
func (f *FS) Texts(ending string) map[string]string {
	texts := map[string]string{}
	for name, node := range f.nodes {
		if node != nil && node.Type == 0 && strings.HasSuffix(name, ending) {
			texts[name] = string(node.data)
		}
	}
	return texts
}

// List returns the sorted names in a folder.
func (f *FS) List(name string) (names []string, ok bool) {
	dir := f.Stat(name)
	if !dir.IsDir() {
		return nil, false
	}
	name = f.Resolve(name)
	if dir.partial {
		gap.Raise(gap.MissingFile, strings.TrimSuffix(name, "/")+"/")
	}
	for other, node := range f.nodes {
		if node != nil && other != name && path.Dir(other) == name {
			names = append(names, path.Base(other))
		}
	}
	slices.Sort(names)
	return names, true
}
