package language

import (
	"strings"
	"testing"
)

func TestImportsAreFollowedThroughTheScriptsOwnModules(t *testing.T) {
	files := map[string]string{
		"/p/lib/__init__.py": "import logging", "/p/lib/rules.py": "import lib, re", "/p/other.py": "import sqlite3",
	}
	got := strings.Join(allImports("import json; from lib.rules import check", files), " ")
	if got != "check import json lib lib.rules logging re" {
		t.Errorf("got %s", got)
	}
}
