package script

import (
	"slices"
	"testing"

	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/scenario"
)

func TestAByteOrderMarkIsNamedAsTheCause(t *testing.T) {
	const file = project + "/hook.sh"
	for source, want := range map[string]string{
		"#!/bin/bash\nexit 2":                 "",
		"#!/bin/bash\n[[ a ]] && exit 2":      gap.HiddenShebang,
		"#!/usr/bin/env python3\nimport sys":  gap.HiddenShebang,
		"#!/usr/bin/env bash\nterraform plan": gap.Program,
		"#\x00!\x00":                          gap.ZeroBytes,
	} {
		got := inline(&scenario.Scenario{Files: map[string]string{file: byteOrderMark + source}}, "./hook.sh")
		if got.Gap.Code != want || want == "" && got.Exit != 2 || !slices.Contains(got.Remarks, hook.Remark{Code: remarkMarked, Subject: file}) {
			t.Errorf("%q: got %+v", source, got)
		}
	}
}
