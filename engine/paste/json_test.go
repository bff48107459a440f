package paste

import "testing"

func TestIsScenario(t *testing.T) {
	for text, want := range map[string]bool{
		`{"calls": []}`: true, `{"calls": 5}`: true, "// mine\n{\"calls\": [],}": true, `{"calls": [{"tool": "Ba`: true,
		`{"calls": [{"tool": "Bash"}], "permissions": {}}`: true,
		`{"env": {"calls": "1"}}`:                          false, `{"env": {"calls": "1", "tool": "2",}}`: false, `{"calls": [1], "hooks": {}}`: false, `{"env": {"calls": `: false,
	} {
		if IsScenario(text) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}
