package catalogue

import (
	_ "embed" // the commands
	"strings"
)

//go:embed options.txt
var optionsText string

// RareLaunches returns everyday commands with a rare option that starts any program. A wildcard is still
// proposed for them, and says so.
func RareLaunches() []string { return strings.Split(strings.TrimSpace(optionsText), "\n") }
