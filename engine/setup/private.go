package setup

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/mask"
)

// The names of what holds credentials. A word counts in the name of anything but a program or its documentation.
const (
	privateFolders    = ".ssh .gnupg .aws .azure .kube .docker .password-store gcloud"
	privateNames      = ".claude.json .envrc .netrc _netrc .npmrc .pypirc .pgpass .htpasswd auth.json hosts.yml"
	privateStarts     = ".env. .claude.json. id_rsa id_dsa id_ecdsa id_ed25519"
	privateExtensions = ".env .pem .key .p12 .pfx .jks .keystore .ppk .gpg .asc .tfvars .tfstate"
	privateWords      = "credential credentials secret secrets token tokens password passwords key keys apikey"
)

// Spared is the note for such a file.
const Spared = "found.private"

// errPrivate stands for the text of such a file.
var errPrivate = errors.New("may hold credentials, and is not read")

// IsPrivate reports whether a path is one at which people keep credentials.
func IsPrivate(name string) bool {
	parts := strings.Split(strings.ToLower(filepath.ToSlash(name)), "/")
	base := parts[len(parts)-1]
	// The last word says what a file is: api-keys.json holds keys, and secret-patterns.json patterns.
	words := strings.FieldsFunc(cmp.Or(strings.TrimSuffix(base, path.Ext(base)), base), func(c rune) bool { return c < 'a' || c > 'z' })
	return ascii.Listed(privateNames, base) || ascii.Listed(privateExtensions, path.Ext(base)) ||
		slices.ContainsFunc(parts, func(part string) bool { return ascii.Listed(privateFolders, part) }) ||
		slices.ContainsFunc(strings.Fields(privateStarts), func(start string) bool { return strings.HasPrefix(base, start) }) ||
		!isProgram(base) && path.Ext(base) != ".md" && len(words) > 0 && ascii.Listed(privateWords, words[len(words)-1])
}

func isProgram(name string) bool {
	return mask.IsScript(name, "") || ascii.Listed(".cjs .mts .cts .zsh .ps1 .jq .awk", path.Ext(name))
}

// IsCode reports whether a path, with forward slashes, is a script's or lies among installed programs.
func IsCode(name string) bool {
	return isProgram(name) || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return part == "bin" || isVendored(part) })
}

// readPublic is readIfPresent for any file but one that may hold credentials, under its own name or behind a symlink.
func (f *Found) readPublic(name string) (text string, present bool, err error) {
	if IsPrivate(name) || IsPrivate(f.System.Host.Resolve(name)) {
		if mode, err := f.System.Host.Stat(name); err == nil && mode.IsRegular() {
			f.note(Spared, name)
			return "", false, &fs.PathError{Op: "open", Path: name, Err: errPrivate}
		}
	}
	return readIfPresent(f.System.Host, name)
}

// isVendored reports whether a folder of this name holds other people's code or a tool's output, and so is never searched.
func isVendored(name string) bool {
	return ascii.Listed("node_modules bower_components vendor site-packages .venv venv __pycache__ .git .hg .svn .cache", name)
}
