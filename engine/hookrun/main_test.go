package hookrun

import "testing"

func TestMain(m *testing.M) {
	ServeIfChild()
	m.Run()
}
