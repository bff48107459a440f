package extension

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

const (
	knownFile     = "known_marketplaces.json"
	installedFile = "installed_plugins.json"
	catalogueFile = "marketplace.json"
	// officialMarketplace lists so many plugins that its catalogue would swell every link.
	officialMarketplace = "claude-plugins-official"
)

// listing is what a marketplace says of one plugin.
type listing struct {
	// entry is nil if the catalogue, which lies in file, lacks the plugin or is not at hand.
	entry *jsontree.Value
	file  string
	// folder is set for a marketplace on this machine, whose plugins are read where they lie.
	folder string
	// failsBy names what keeps the plugin from loading, if anything does.
	failsBy string
}

// registry returns the path of one of the files in which Claude Code notes what is installed.
func (x *Set) registry(name string) string {
	return x.disk.Abs(cmp.Or(x.sources.Variable("CLAUDE_CODE_PLUGIN_CACHE_DIR"), x.disk.Config+"/plugins")) + "/" + name
}

// lacks reports whether a file is missing from a scenario that lists every file. On a real machine,
// Claude Code may fetch a marketplace's files again.
func (x *Set) lacks(file string) bool {
	_, exists := x.files.Text(file)
	return !exists && x.disk.Complete()
}

func (x *Set) findListing(id string) (l listing) {
	name, marketplace, _ := strings.Cut(id, "@")
	known := x.json(x.registry(knownFile))
	source, at := known.Get(marketplace).Get("source"), known.Get(marketplace).Get("installLocation").Str()
	if source == nil {
		source = x.declaredFolder(marketplace)
		at = source.Get("path").Str()
	}
	if l.failsBy = x.forbiddenBy(source); source == nil {
		if known != nil || x.lacks(x.registry(knownFile)) {
			l.failsBy = cmp.Or(l.failsBy, knownFile)
		}
		return l
	}
	// A marketplace that the settings move must be fetched again, which a scenario that lists every file rules out.
	if moved := x.sources.Personal().Setting("extraKnownMarketplaces", marketplace, "source"); moved.Get("repo") != nil && x.disk.Complete() && !covers(moved, source, true) {
		l.failsBy = cmp.Or(l.failsBy, "extraKnownMarketplaces")
	}
	if _, supplied := x.files.(*scenarioFiles); !supplied && marketplace == officialMarketplace {
		return l
	}
	kind := source.Get("source").Str()
	if l.file = x.disk.Abs(at); kind != "url" && path.Ext(at) != ".json" {
		l.file += "/.claude-plugin/" + catalogueFile
	}
	catalogue := x.json(l.file)
	for _, entry := range catalogue.Get("plugins").List() {
		if entry.Get("name").Str() == name {
			l.entry = entry
		}
	}
	if relative := l.entry.Get("source").Str(); kind == "directory" && relative != "" {
		if !strings.HasPrefix(relative, "./") {
			relative = path.Join(catalogue.Get("metadata").Get("pluginRoot").Str(), relative)
		}
		l.folder = path.Join(x.disk.Abs(at), relative)
	}
	if catalogue != nil && (l.entry == nil || catalogue.Get("owner") == nil) || x.lacks(l.file) {
		l.failsBy = cmp.Or(l.failsBy, catalogueFile)
	}
	return l
}

// declaredFolder returns the source of a marketplace that the settings place on this machine, and that
// loads before it was ever added. Only a terminal adds one whose path is relative.
func (x *Set) declaredFolder(marketplace string) *jsontree.Value {
	for _, s := range x.sources {
		source := cmp.Or(s.Setting("extraKnownMarketplaces", marketplace, "source"), s.Setting("additionalMarketplaces", marketplace, "source"))
		folder := source.Get("path").Str()
		if source.Get("source").Str() == "directory" && !s.Untrusted && (path.IsAbs(folder) || disk.HasDrive(folder) || x.scenario.StartedBy() == scenario.Terminal) {
			return source
		}
	}
	return nil
}

// forbiddenBy names the managed list that keeps a marketplace's plugins from loading, or returns "".
// A source of nil is not known, so only an empty allowlist certainly leaves it out.
func (x *Set) forbiddenBy(source *jsontree.Value) string {
	const blocklist = "blockedMarketplaces"
	listed := func(list *jsontree.Value, blocks bool) bool {
		return slices.ContainsFunc(list.List(), func(entry *jsontree.Value) bool { return covers(entry, source, blocks) })
	}
	for _, key := range [...]string{"strictKnownMarketplaces", "allowedMarketplaces"} {
		if list := x.sources.Managed(key); list.Kind() == jsontree.Array && (len(list.List()) == 0 || source != nil && !listed(list, false)) {
			return key
		}
	}
	if source != nil && listed(x.sources.Managed(blocklist), true) {
		return blocklist
	}
	return ""
}

// covers reports whether an entry of a managed list names a marketplace's source. An entry that blocks
// reaches further: to any branch unless it names one, and to GitHub under any of its addresses.
func covers(entry, source *jsontree.Value, blocks bool) bool {
	kind := entry.Get("source").Str()
	host, repository := address(source)
	same := func(key string) bool {
		return entry.Get(key).Str() == source.Get(key).Str() || blocks && entry.Get(key) == nil
	}
	finds := func(text string) bool {
		found, _ := regexp.MatchString(entry.Get(kind).Str(), text)
		return found && text != ""
	}
	switch entryHost, entryRepository := address(entry); {
	case kind == "hostPattern":
		return finds(host)
	case kind == "pathPattern":
		return host == "" && finds(source.Get("path").Str())
	case !same("ref") || !same("path"):
		return false
	case host == gitHub && entryHost == gitHub && (blocks || kind == "github" && same("source")):
		return entryRepository == repository || entryRepository == path.Dir(repository)+"/*"
	}
	return same("source") && same("url") && same("package") && same("name")
}

const gitHub = "github.com"

// address returns the host of a marketplace's source, and its repository there.
func address(source *jsontree.Value) (host, repository string) {
	if repository = source.Get("repo").Str(); repository != "" {
		return gitHub, strings.ToLower(repository)
	}
	url := strings.ToLower(source.Get("url").Str())
	if _, rest, found := strings.Cut(url, "://"); found {
		url = rest
	}
	host, repository, _ = strings.Cut(strings.Replace(url[strings.IndexByte(url, '@')+1:], ":", "/", 1), "/")
	return host, strings.TrimSuffix(repository, ".git")
}

// installedAt returns the folder of a plugin's installed copy, and whether that copy is for some other
// project only. Where there is none, known says that it is not installed.
func (x *Set) installedAt(id string) (folder string, elsewhere, known bool) {
	d, installed := x.disk, x.json(x.registry(installedFile))
	// In a worktree, the local file lies in the main checkout.
	checkout := path.Dir(path.Dir(d.Abs(settings.Path(x.scenario, scenario.Local))))
	for _, entry := range oneOrMany(installed.Get("plugins").Get(id)) {
		project := entry.Get("projectPath").Str()
		here := project != "" && (disk.Within(cmp.Or(d.GitRoot, d.Cwd), d.Abs(project)) || d.Abs(project) == checkout)
		if folder == "" || elsewhere {
			folder, elsewhere = d.Abs(entry.Get("installPath").Str()), project != "" && !here
		}
	}
	return folder, elsewhere, installed != nil || !x.files.MayExist(x.registry(installedFile))
}
