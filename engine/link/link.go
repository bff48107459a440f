// Package link packs a scenario, with its recorded verdicts, into the fragment of an address, and
// unpacks it again. It does not mask: whatever leaves the user's machine goes through package mask first.
package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// ChatLimit is the length past which chat apps refuse or split a link: a Discord message's 2,000 characters.
const ChatLimit = 2000

// Problem says why a link does not open. It is the key of its wording in the catalogues.
type Problem string

// The problems.
const (
	// NoScenario means that the text holds no link at all.
	NoScenario      Problem = "link.noScenario"
	CutOff          Problem = "link.cutOff"
	Corrupt         Problem = "link.corrupt"
	UnknownVersion  Problem = "link.unknownVersion"
	TooLarge        Problem = "link.tooLarge"
	InvalidScenario Problem = "link.invalidScenario"
)

// Error is every failure of Encode and Decode.
type Error struct {
	Problem Problem
	// Detail is the wording's {0}: the link's version, or what is wrong with its scenario.
	Detail string
}

func (e *Error) Error() string { return strings.TrimSpace(string(e.Problem) + " " + e.Detail) }

// Encode returns a link's fragment, without the "#". It does not mask. A scenario that Decode would
// refuse is refused here, so that the sender finds out and not the reader.
func Encode(s *scenario.Scenario) (string, error) {
	text := s.JSON().Compact()
	if _, err := readScenario(text); err != nil {
		return "", err
	}
	// The level is valid and the buffer grows, so none of these calls can fail.
	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = deflater.Write([]byte(text))
	_ = deflater.Close()
	return "v1." + base64.RawURLEncoding.EncodeToString(packed.Bytes()), nil
}

// Decode opens a link: a whole URL or its fragment, also as mail and chat apps pass it on.
func Decode(link string) (*scenario.Scenario, error) {
	version, payload := findFragment(link)
	switch version {
	case "":
		return nil, &Error{Problem: NoScenario}
	case "v1":
		text, err := inflate(payload)
		if err != nil {
			return nil, err
		}
		return readScenario(text)
	}
	return nil, &Error{UnknownVersion, version}
}

// inflate ignores what follows the DEFLATE stream, which marks its own end.
func inflate(payload string) (string, error) {
	packed, _ := base64.RawURLEncoding.DecodeString(payload) // a dangling last character is dropped
	text, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), scenario.MaxBytes+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		// A link may end in "_", which apps take for punctuation. Whole JSON shows that only the end mark is lost.
		if _, err := jsontree.Parse(string(text)); err != nil {
			return "", &Error{Problem: CutOff}
		}
	case err != nil:
		return "", &Error{Problem: Corrupt}
	}
	return string(text), nil
}

func readScenario(text string) (*scenario.Scenario, error) {
	if len(text) > scenario.MaxBytes {
		return nil, &Error{Problem: TooLarge}
	}
	s, err := scenario.Parse(text)
	_, notJSON := errors.AsType[*jsontree.Error](err)
	switch {
	// DEFLATE has no checksum, so damage shows as text that is not JSON.
	case !utf8.ValidString(text), notJSON && !errors.Is(err, jsontree.ErrTooDeep):
		return nil, &Error{Problem: Corrupt}
	case err != nil:
		return nil, &Error{InvalidScenario, err.Error()}
	}
	return s, nil
}
