package bundle

import "testing"

func TestDataSegmentsJoinWithZerosBetween(t *testing.T) {
	const before, after = "\x00asm\x01\x00\x00\x00" + "\x01\x01\x00", "\x00\x02\x01n"
	got, err := joinData([]byte(before+"\x0b\x0e\x02"+"\x00\x41\x05\x0b\x01c"+"\x00\x41\x01\x0b\x02ab"+after), func([]byte) error { return nil })
	if want := before + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + after; string(got) != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := joinData([]byte(before+"\x0b\x07\x01"+"\x00\x23\x00\x0b\x01a"), func([]byte) error { return nil }); err == nil {
		t.Error("a segment whose address is a global was joined")
	}
}

func TestAnUnknownTableOfFunctionsIsRefused(t *testing.T) {
	if err := dropTracebacks([]byte("\xf2\xff\xff\xff\x00\x00\x01\x08")); err == nil {
		t.Error("a later format was edited")
	}
}
