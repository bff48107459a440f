package node

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"reflect"
	"strconv"
	"strings"

	"github.com/grafana/sobek"
	"github.com/nlnwa/whatwg-url/url"
)

// host returns all that lib/ can reach outside the interpreter. lib/host.d.ts describes it.
func (p *process) host(job string) sobek.Value {
	return p.vm.ToValue(map[string]any{
		"job":     job,
		"builtin": p.builtin,
		"request": func(call sobek.FunctionCall) sobek.Value {
			return p.relay(call, func(field string) any { return field })
		},
		"requestBytes": func(call sobek.FunctionCall) sobek.Value {
			return p.relay(call, func(field string) any { return p.vm.NewArrayBuffer([]byte(field)) })
		},
		"exit":          func(status int) { panic(ended{[]string{strconv.Itoa(status)}}) },
		"takeUnhandled": func() sobek.Value { return p.vm.NewArray(p.takeUnhandled()...) },
		"load":          p.load,
		"evaluate":      p.evaluate,
		"thrown":        p.thrown,
		"caller":        p.caller,
		"encode":        func(text, encoding string) sobek.ArrayBuffer { return p.vm.NewArrayBuffer(p.encode(text, encoding)) },
		"decode":        p.decode,
		"digest":        p.digest,
		"parseURL":      p.parseURL,
	})
}

// relay makes a request of text and bytes. The reply's first field, the error, is always text.
func (p *process) relay(call sobek.FunctionCall, convert func(field string) any) sobek.Value {
	fields := make([]string, len(call.Arguments))
	for i, argument := range call.Arguments {
		if data, isBytes := argument.Export().([]byte); isBytes {
			fields[i] = string(data)
		} else {
			fields[i] = argument.String()
		}
	}
	reply := p.request(fields...)
	values := []any{reply[0]}
	for _, field := range reply[1:] {
		values = append(values, convert(field))
	}
	return p.vm.NewArray(values...)
}

// thrown returns what a script threw. The interpreter rejects a module's promise with a wrapper of its own.
func (p *process) thrown(reason sobek.Value) sobek.Value {
	if object, isObject := reason.(*sobek.Object); isObject && object.ExportType().Kind() == reflect.Pointer {
		switch wrapper := object.Export().(type) {
		case *sobek.StackOverflowError:
			panic(wrapper)
		case *sobek.Exception:
			return wrapper.Value()
		}
	}
	return reason
}

// caller returns the file of the innermost function that is the script's own.
func (p *process) caller() string {
	for _, frame := range p.vm.CaptureCallStack(0, nil) {
		if name := frame.SrcName(); strings.HasPrefix(name, "/") {
			return name
		}
	}
	return ""
}

var base64Alphabets = map[string]*base64.Encoding{"base64": base64.StdEncoding, "base64url": base64.RawURLEncoding}

func (p *process) encode(text, encoding string) []byte {
	var data []byte
	var err error
	switch encoding {
	case "utf8":
		data = []byte(text)
	case "hex":
		data, err = hex.DecodeString(text)
	case "base64", "base64url":
		data, err = base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(strings.TrimRight(text, "=\n")))
	case "latin1":
		for _, char := range text {
			data = append(data, byte(char))
		}
	default:
		p.lacks(encoding)
	}
	if err != nil {
		p.lacks("Buffer.from(malformed " + encoding + ")") // Node.js would make the best of it
	}
	return data
}

func (p *process) decode(data []byte, encoding string) string {
	switch encoding {
	case "utf8":
	case "hex":
		return hex.EncodeToString(data)
	case "base64", "base64url":
		return base64Alphabets[encoding].EncodeToString(data)
	case "latin1":
		chars := make([]rune, len(data))
		for i, b := range data {
			chars[i] = rune(b)
		}
		return string(chars)
	default:
		p.lacks(encoding)
	}
	return string(data)
}

var hashes = map[string]func() hash.Hash{"md5": md5.New, "sha1": sha1.New, "sha256": sha256.New, "sha512": sha512.New}

func (p *process) digest(algorithm string, data []byte) sobek.ArrayBuffer {
	if hashes[algorithm] == nil {
		p.lacks("crypto " + algorithm)
	}
	h := hashes[algorithm]()
	h.Write(data)
	return p.vm.NewArrayBuffer(h.Sum(nil))
}

// parseURL returns the parts of an address, or null if it is none. The base may be empty.
func (p *process) parseURL(address, base string) any {
	u, err := url.ParseRef(base, address)
	if err != nil {
		return nil
	}
	return map[string]any{
		"href": u.Href(false), "protocol": u.Protocol(), "username": u.Username(), "password": u.Password(), "host": u.Host(),
		"hostname": u.Hostname(), "port": u.Port(), "pathname": u.Pathname(), "search": u.Search(), "hash": u.Hash(),
	}
}
