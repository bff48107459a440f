package main

import (
	"os"
	"testing"

	"permplay/engine/hookrun"
)

// asProgram, in the environment, makes the test binary act as permplay itself.
const asProgram = "PERMPLAY_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	hookrun.ServeIfChild()
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}
