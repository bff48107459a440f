package jsontree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"permplay/engine/span"
)

// MaxDepth bounds nesting, because deep recursion corrupts a WebAssembly instance.
const MaxDepth = 200

// ErrTooDeep is the cause of an Error for JSON nested past MaxDepth.
var ErrTooDeep = fmt.Errorf("nested more than %d levels deep", MaxDepth)

// Error says where and why a text is not JSON.
type Error struct {
	Offset, Line, Column int
	Cause                error
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

// Parse reads one JSON value. Like Claude Code, it accepts a byte-order mark and duplicate keys.
// A failure is an *Error.
func Parse(text string) (*Value, error) {
	body := strings.TrimPrefix(text, "\ufeff")
	p, _ := parsers.Get().(*parser)
	defer p.finish()
	p.text, p.base = text, len(text)-len(body)
	p.input.WriteString(body)
	p.decoder.Reset(&p.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	value, err := p.value(0)
	if err != nil {
		return nil, p.locate(err)
	}
	if rest := strings.TrimLeft(text[p.offset():], " \t\r\n"); rest != "" {
		return nil, errorAt(text, len(text)-len(rest), errors.New("text after the end of the JSON value"))
	}
	return value, nil
}

type parser struct {
	text    string
	base    int
	input   bytes.Buffer
	decoder jsontext.Decoder
	// Values and members come from blocks, and open containers share two stacks, to save allocations.
	block       []Value
	memberBlock []Member
	items       []*Value
	members     []Member
	unquoted    []byte
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// finish hands on the parser's buffers. The blocks belong to the tree.
func (p *parser) finish() {
	p.pop(0, 0)
	p.text, p.block, p.memberBlock = "", nil, nil
	p.input.Reset()
	parsers.Put(p)
}

// pop cuts the stacks back. What it drops is cleared, so that a parser in the pool keeps no tree alive.
func (p *parser) pop(items, members int) {
	clear(p.items[items:])
	clear(p.members[members:])
	p.items, p.members = p.items[:items], p.members[:members]
}

// cut takes count elements from a block, which it renews as needed, in a size that suits the rest of the text.
func cut[T any](block *[]T, count, rest int) []T {
	if len(*block) < count {
		*block = make([]T, count+min(rest/32, 63))
	}
	piece := (*block)[:count:count]
	*block = (*block)[count:]
	return piece
}

func (p *parser) offset() int { return p.base + int(p.decoder.InputOffset()) }

func (p *parser) locate(err error) *Error {
	offset := p.offset()
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = p.base+int(syntactic.ByteOffset), syntactic.Err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		offset, err = len(p.text), io.ErrUnexpectedEOF
	}
	return errorAt(p.text, min(offset, len(p.text)), err)
}

func errorAt(text string, offset int, cause error) *Error {
	line, column := span.Span{Start: offset}.Position(text)
	return &Error{Offset: offset, Line: line, Column: column, Cause: cause}
}

func (p *parser) value(depth int) (*Value, error) {
	v := &cut(&p.block, 1, len(p.text)-p.offset())[0]
	if next := p.decoder.PeekKind(); next == '{' || next == '[' {
		return v, p.container(v, next, depth)
	}
	return v, p.scalar(v)
}

func (p *parser) scalar(v *Value) error {
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return err
	}
	v.Span = span.Span{Start: p.offset() - len(raw), End: p.offset()}
	v.Text = v.Span.In(p.text)
	switch raw[0] {
	case '"':
		v.kind, v.Text = String, v.Text[1:len(raw)-1]
		if strings.IndexByte(v.Text, '\\') >= 0 {
			p.unquoted, _ = jsontext.AppendUnquote(p.unquoted[:0], raw) // a lone surrogate becomes U+FFFD
			v.Text = string(p.unquoted)
		}
	case 't', 'f':
		v.kind = Boolean
	case 'n':
		v.kind = Null
	default:
		v.kind = Number
	}
	return nil
}

func (p *parser) container(v *Value, open jsontext.Kind, depth int) error {
	if depth >= MaxDepth {
		return ErrTooDeep
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	v.Span.Start = p.offset() - 1
	firstItem, firstMember := len(p.items), len(p.members)
	for next := p.decoder.PeekKind(); next != '}' && next != ']'; next = p.decoder.PeekKind() {
		var key Value
		if open == '{' {
			if err := p.scalar(&key); err != nil {
				return err
			}
		}
		child, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		if open == '{' {
			p.members = append(p.members, Member{Key: key.Text, KeySpan: key.Span, Value: child})
		} else {
			p.items = append(p.items, child)
		}
	}
	if open == '{' {
		v.kind, v.members = Object, cut(&p.memberBlock, len(p.members)-firstMember, len(p.text)-p.offset())
		copy(v.members, p.members[firstMember:])
	} else {
		v.kind, v.items = Array, append(v.items, p.items[firstItem:]...)
	}
	p.pop(firstItem, firstMember)
	_, err := p.decoder.ReadToken()
	v.Span.End = p.offset()
	return err
}
