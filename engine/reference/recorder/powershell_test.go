package recorder

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"testing"
	"unicode/utf16"
)

func TestOnlyTheParserIsLetThroughToPowerShell(t *testing.T) {
	encoded := func(script string) []string {
		text, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(script)))
		return append(slices.Clone(parseFlags), base64.StdEncoding.EncodeToString(text))
	}
	if got := parserIn(encoded("'\u00e9'")); got != "'\u00e9'" {
		t.Errorf("the parser's script came out as %q", got)
	}
	for _, args := range [][]string{
		{"-NoProfile", "-NonInteractive", "-Command", "New-Item a"},
		encoded("New-Item a; Get-Location | Out-File /tmp/" + powerShellCallMark),
		append(encoded("'a'"), "more"),
		append(slices.Clone(parseFlags), "not base64"),
	} {
		if script := parserIn(args); script != "" {
			t.Errorf("%q would run %q", args, script)
		}
	}
}
