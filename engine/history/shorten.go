package history

import "bytes"

// Outside a tool call, a string of more than longestText bytes is output or prose, of which only the opening
// can matter: it shows a refusal.
const longestText, opening = 1024, 100

// shorten returns a line with such strings cut down, using the buffer. They are most of a transcript, and
// looking for their ends is several times quicker than decoding them. A line with a call in it stays whole.
func shorten(line []byte, buffer *[]byte) []byte {
	if len(line) <= longestText {
		return line
	}
	*buffer = (*buffer)[:0]
	copied := 0
	for at := 0; ; {
		start := at + bytes.IndexByte(line[at:], '"') + 1
		if start == at {
			*buffer = append(*buffer, line[copied:]...)
			return *buffer
		}
		end := stringEnd(line, start)
		if end < 0 || string(line[start:end]) == "tool_use" {
			return line
		}
		if at = end + 1; end-start > longestText {
			*buffer, copied = append(*buffer, line[copied:start+wholeEscapes(line[start:end], opening)]...), end
		}
	}
}

// stringEnd returns the offset of the quote that closes a string, or -1.
func stringEnd(line []byte, at int) int {
	for {
		found := bytes.IndexByte(line[at:], '"')
		if found < 0 {
			return -1
		}
		end, before := at+found, at+found
		for line[before-1] == '\\' {
			before--
		}
		if (end-before)%2 == 0 {
			return end
		}
		at = end + 1
	}
}

// wholeEscapes returns the first length, from the least on, that cuts no escape of a string's text in two.
func wholeEscapes(text []byte, least int) (length int) {
	for length < least {
		switch {
		case text[length] != '\\':
			length++
		case text[length+1] == 'u':
			length += len(`\u0000`)
		default:
			length += len(`\n`)
		}
	}
	return length
}
