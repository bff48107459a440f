package main

import (
	"testing"

	"permplay/engine/hookrun"
)

func TestMain(m *testing.M) {
	hookrun.ServeIfChild()
	m.Run()
}
