// Package wire binds Go variables to JSON without reflection, which the WebAssembly has no room for.
// One declaration of a Form reads a value strictly, writes it, and gives its TypeScript type.
package wire

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/jsontree"
)

// Form is the JSON form of one variable.
type Form interface {
	// Read sets the variable. Errors call the value by its path.
	Read(v *jsontree.Value, path string) error
	// Write returns the variable's JSON, or nil to have its key left out.
	Write() *jsontree.Value
	// TypeScript returns the type, and adds those that it refers to by name.
	TypeScript(named map[string]string) string
}

// Of gives any variable of a type its form.
type Of[T any] = func(*T) Form

type form struct {
	kind       jsontree.Kind
	read       func(v *jsontree.Value, path string) error
	write      func() *jsontree.Value
	typeScript func(named map[string]string) string
}

func (f form) Write() *jsontree.Value                    { return f.write() }
func (f form) TypeScript(named map[string]string) string { return f.typeScript(named) }

func (f form) Read(v *jsontree.Value, path string) error {
	if f.kind != jsontree.Missing && v.Kind() != f.kind {
		return mistyped(v, path, f.kind)
	}
	return f.read(v, path)
}

func mistyped(v *jsontree.Value, path string, want jsontree.Kind) error {
	return errors.New(path + " has the type " + v.Kind().String() + ", not " + want.String())
}

// Custom is the form of a type that has its own reader and writer. Leave one nil if the type travels
// only the other way. The kind Missing leaves all checks to the reader.
func Custom[T any](p *T, typeScript string, kind jsontree.Kind, read func(*jsontree.Value) (T, error), write func(T) *jsontree.Value) Form {
	return form{
		kind:       kind,
		read:       func(v *jsontree.Value, _ string) (err error) { *p, err = read(v); return err },
		write:      func() *jsontree.Value { return write(*p) },
		typeScript: func(map[string]string) string { return typeScript },
	}
}

// Bool is true or false.
func Bool(p *bool) Form {
	return Custom(p, "boolean", jsontree.Boolean, func(v *jsontree.Value) (bool, error) { return v.True(), nil }, jsontree.NewBool)
}

// Int is a whole number.
func Int(p *int) Form {
	return Custom(p, "number", jsontree.Number, func(v *jsontree.Value) (int, error) { return strconv.Atoi(v.Text) }, jsontree.NewInt)
}

// String is any string.
func String[T ~string](p *T) Form { return OneOf(p) }

// OneOf is a string among the choices.
func OneOf[T ~string](p *T, choices ...T) Form {
	return form{
		kind: jsontree.String,
		read: func(v *jsontree.Value, path string) error {
			if *p = T(v.Text); choices != nil && !slices.Contains(choices, *p) {
				return errors.New(path + " must be " + union(choices))
			}
			return nil
		},
		write:      func() *jsontree.Value { return jsontree.NewString(string(*p)) },
		typeScript: func(map[string]string) string { return union(choices) },
	}
}

func union[T ~string](choices []T) string {
	if choices == nil {
		return "string"
	}
	var quoted []string
	for _, choice := range choices {
		quoted = append(quoted, jsontree.Quote(string(choice)))
	}
	return strings.Join(quoted, " | ")
}
