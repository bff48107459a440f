// Package typescript turns TypeScript, and syntax that package node cannot run, into plain JavaScript.
// It also has the last word on what is a syntax error.
package typescript

import (
	"path"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"permplay/engine/hookrun/guest"
)

// Compile is the runtime guest.TypeScript.
func Compile(job []string, _ guest.Call) []string {
	file, source, program := job[0], job[1], job[2]
	options := api.TransformOptions{
		Sourcefile:     file,
		Loader:         api.LoaderJS,
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		Supported:      map[string]bool{"async-generator": false, "using": false, "decorators": false, "import-attributes": false, "import-assertions": false},
	}
	if extension := path.Ext(file); strings.HasSuffix(extension, "ts") || extension == "" && program != "node" {
		options.Loader = api.LoaderTS
	}
	if program == "node" {
		options.TsconfigRaw = `{"compilerOptions": {"verbatimModuleSyntax": true}}` // it keeps an import that names only types
	}
	result := api.Transform(source, options)
	if len(result.Errors) == 0 {
		return []string{string(result.Code), string(result.Map), "", ""}
	}
	first, line := result.Errors[0], 1
	if first.Location != nil {
		line = first.Location.Line
	}
	return []string{"", "", first.Text, strconv.Itoa(line)}
}
