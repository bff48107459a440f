package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// AddWeb bundles the files in site/web/src/entry: NAME.ts gives NAME.js, and NAME.css stays
// NAME.css. Scripts can look up what the bundle held before them (see src/assets.ts), so workers,
// named NAME.worker.ts, go first. NAME.host.ts is a classic script, for other people's pages.
func (b *Bundle) AddWeb(checkout string) error {
	web, err := filepath.Abs(filepath.Join(checkout, "site", "web"))
	if err != nil {
		return err
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env GOROOT: %w", err)
	}
	entries, err := filepath.Glob(filepath.Join(web, "src", "entry", "*"))
	if err != nil {
		return err
	}
	var workers, hosted, styles, scripts []string
	for _, entry := range entries {
		switch {
		case strings.HasSuffix(entry, ".worker.ts"):
			workers = append(workers, entry)
		case strings.HasSuffix(entry, ".host.ts"):
			hosted = append(hosted, entry)
		case strings.HasSuffix(entry, ".css"):
			styles = append(styles, entry)
		default:
			scripts = append(scripts, entry)
		}
	}
	options := api.BuildOptions{
		AbsWorkingDir:     web,
		Outdir:            Dir,
		EntryNames:        "[name]-[hash]",
		ChunkNames:        "[name]-[hash]",
		Bundle:            true,
		Metafile:          true,
		Format:            api.FormatESModule,
		Target:            api.ES2022,
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Alias:             map[string]string{"wasm_exec": filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js")},
	}
	if err := b.esbuild(options, append(workers, styles...)); err != nil {
		return err
	}
	classic := options
	classic.Format = api.FormatIIFE
	if err := b.esbuild(classic, hosted); err != nil {
		return err
	}
	options.Splitting, options.Inject = true, []string{filepath.Join(web, "src", "shared.ts")}
	return b.esbuild(options, scripts)
}

func (b *Bundle) esbuild(options api.BuildOptions, entries []string) error {
	names, err := json.Marshal(b.Names)
	if err != nil {
		return err
	}
	sizes := map[string]int{}
	for name := range b.Names {
		sizes[name] = len(b.Content(name))
	}
	sizesJSON, err := json.Marshal(sizes)
	if err != nil {
		return err
	}
	options.EntryPoints, options.Define = entries, map[string]string{"ASSET_NAMES": string(names), "ASSET_SIZES": string(sizesJSON)}
	result := api.Build(options)
	if problems := slices.Concat(result.Errors, result.Warnings); len(problems) > 0 {
		return errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	for _, file := range result.OutputFiles {
		b.Files[filepath.Base(file.Path)] = file.Contents
	}
	return b.readMetafile(result.Metafile, entries)
}

func (b *Bundle) readMetafile(text string, entries []string) error {
	var meta struct {
		Outputs map[string]struct {
			EntryPoint string
			Imports    []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(text), &meta); err != nil {
		return err
	}
	for output, about := range meta.Outputs {
		hashed := path.Base(output)
		for _, imported := range about.Imports {
			if imported.Kind == "import-statement" {
				b.imports[hashed] = append(b.imports[hashed], path.Base(imported.Path))
			}
		}
		// esbuild also calls the target of a dynamic import an entry point.
		isEntry := func(entry string) bool { return strings.HasSuffix(filepath.ToSlash(entry), "/"+about.EntryPoint) }
		if slices.ContainsFunc(entries, isEntry) {
			b.Names[strings.Replace(path.Base(about.EntryPoint), ".ts", ".js", 1)] = hashed
		}
	}
	return nil
}
