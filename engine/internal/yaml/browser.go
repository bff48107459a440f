//go:build js

package yaml

import "github.com/hack-pad/safejs"

// toJSON calls the function that site/web/src/yaml.ts gives the worker.
func toJSON(source string) (converted string, ok bool) {
	value, err := safejs.Global().Call("permplayYAML", source)
	if err == nil {
		converted, err = value.String()
	}
	return converted, err == nil && converted != ""
}
