package ascii

import "testing"

func TestClassesAgreeWithTheirSets(t *testing.T) {
	for i := range 256 {
		if c := byte(i); IsDigit(c) != OneOf(c, Digits) || IsLetter(c) != OneOf(c, Letters) {
			t.Errorf("byte %#x", c)
		}
	}
}

func TestListedTakesWholeWordsOnly(t *testing.T) {
	for word, want := range map[string]bool{"-n": true, "--name": true, "name": false, "-n --name": false, "": false, "n": true} {
		if got := Listed("-n --name nn n", word); got != want {
			t.Errorf("Listed(%q) = %v", word, got)
		}
	}
}
