package main

import _ "embed" // for version

// version is permplay's own. A release names its files after it.
//
//go:embed version.txt
var version string
