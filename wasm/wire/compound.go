package wire

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/jsontree"
)

// Object has exactly these keys. One that ends in "?" may be left out, as in TypeScript.
type Object map[string]Form

// Read refuses unknown and missing keys.
func (o Object) Read(v *jsontree.Value, path string) error {
	if v.Kind() != jsontree.Object {
		return mistyped(v, path, jsontree.Object)
	}
	for _, member := range v.Members() {
		if strings.HasSuffix(member.Key, "?") || o[member.Key] == nil && o[member.Key+"?"] == nil {
			return errors.New(path + "." + member.Key + " is not a known key")
		}
	}
	for _, key := range o.keys() {
		name, optional := strings.CutSuffix(key, "?")
		if value := v.Get(name); value != nil {
			if err := o[key].Read(value, path+"."+name); err != nil {
				return err
			}
		} else if !optional {
			return errors.New(path + "." + name + " is missing")
		}
	}
	return nil
}

func (o Object) Write() *jsontree.Value {
	object := jsontree.NewObject()
	for _, key := range o.keys() {
		object.Set(strings.TrimSuffix(key, "?"), o[key].Write())
	}
	return object
}

// TypeScript gives an object type.
func (o Object) TypeScript(named map[string]string) string {
	var members []string
	for _, key := range o.keys() {
		members = append(members, key+": "+o[key].TypeScript(named))
	}
	return "{ " + strings.Join(members, "; ") + " }"
}

// With adds the keys of another object, as for an embedded struct.
func (o Object) With(embedded Form) Object {
	maps.Copy(o, embedded.(Object))
	return o
}

func (o Object) keys() []string { return slices.Sorted(maps.Keys(o)) }

// Key is an object of one key, which then needs no struct.
func Key[T any](key string, value Of[T]) Of[T] {
	return func(p *T) Form { return Object{key: value(p)} }
}

// Named gives a form's type a name that TypeScript can import.
func Named(name string, f Form) Form {
	return form{read: f.Read, write: f.Write, typeScript: func(named map[string]string) string {
		named[name] = f.TypeScript(named)
		return name
	}}
}

// Pointer tells an optional key that was left out, which stays nil, from a zero value.
func Pointer[T any](p **T, value Of[T]) Form {
	return form{
		read: func(v *jsontree.Value, path string) error {
			*p = new(T)
			return value(*p).Read(v, path)
		},
		write: func() *jsontree.Value {
			if *p == nil {
				return nil
			}
			return value(*p).Write()
		},
		typeScript: value(new(T)).TypeScript,
	}
}

// List is an array.
func List[T any](p *[]T, item Of[T]) Form {
	return form{
		kind: jsontree.Array,
		read: func(v *jsontree.Value, path string) error {
			*p = make([]T, len(v.List()))
			for i, value := range v.List() {
				if err := item(&(*p)[i]).Read(value, path+"["+strconv.Itoa(i)+"]"); err != nil {
					return err
				}
			}
			return nil
		},
		write: func() *jsontree.Value {
			array := jsontree.NewArray()
			for i := range *p {
				array.Add(item(&(*p)[i]).Write())
			}
			return array
		},
		typeScript: func(named map[string]string) string { return "ReadonlyArray<" + item(new(T)).TypeScript(named) + ">" },
	}
}

// Map is an object with any of the given keys, or without those, with any keys at all.
func Map[M ~map[K]T, K ~string, T any](p *M, value Of[T], keys ...K) Form {
	return form{
		kind: jsontree.Object,
		read: func(v *jsontree.Value, path string) error {
			*p = M{}
			for _, member := range v.Members() {
				if keys != nil && !slices.Contains(keys, K(member.Key)) {
					return errors.New(path + "." + member.Key + " is not a known key")
				}
				var read T
				if err := value(&read).Read(member.Value, path+"."+member.Key); err != nil {
					return err
				}
				(*p)[K(member.Key)] = read
			}
			return nil
		},
		write: func() *jsontree.Value {
			var members []jsontree.Member
			for key, item := range *p {
				members = append(members, jsontree.Member{Key: string(key), Value: value(&item).Write()})
			}
			return jsontree.NewObject(members...)
		},
		typeScript: func(named map[string]string) string {
			record := "Record<" + union(keys) + ", " + value(new(T)).TypeScript(named) + ">"
			if keys != nil {
				return "Partial<" + record + ">"
			}
			return record
		},
	}
}
