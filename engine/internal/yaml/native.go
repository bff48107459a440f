//go:build !js

package yaml

import (
	"encoding/json"

	library "go.yaml.in/yaml/v3"
)

func toJSON(source string) (converted string, ok bool) {
	var value any
	if library.Unmarshal([]byte(source), &value) != nil {
		return "", false
	}
	data, err := json.Marshal(value)
	return string(data), err == nil
}
