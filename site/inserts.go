package main

import (
	"fmt"
	"maps"
	"slices"
)

// inserts lists the generated parts that a page can ask for with a block ```insert NAME. Each gets
// the path of that page.
func inserts() map[string]func(e *edition, from string) (part, error) {
	return map[string]func(*edition, string) (part, error){
		"agreement":       agreementPart,
		"starter-chooser": starterChooserPart,
		"starter-report":  starterReportPart,
		"checklist":       checklistPart,
		"draw":            drawPart,
		"differences":     differencesPart,
		"file-commands":   listsPart("fileCommands"),
		"mode-lists":      listsPart("acceptedEdits", "codeRunners"),
		"web-sites":       listsPart("webSites"),
		"read-only":       readOnlyPart,
		"wrappers":        listsPart("seenByAllow", "seenByPaths", "seenByDeny"),
		"safe-variables":  listsPart("safeVariables"),
		"protected-paths": listsPart("protectedFolders", "protectedFiles"),
	}
}

func (e *edition) insert(from, name string) (part, error) {
	generate, found := inserts()[name]
	if !found {
		return part{}, fmt.Errorf("there is no insert %q, only %v", name, slices.Sorted(maps.Keys(inserts())))
	}
	return generate(e, from)
}
