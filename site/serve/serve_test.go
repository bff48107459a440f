package serve

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"

	"github.com/andybalholm/brotli"
)

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"/*", "/", true},
		{"/", "/", true},
		{"/", "/embed/", false},
		{"/ko/", "/ko/embed/", false},
		{"/play/*", "/play/", true},
		{"/play/*", "/playful/", false},
		{"/:language/learn/*", "/ko/learn/modes/", true},
		{"/:language/learn/*", "/learn/modes/", false},
	} {
		if got := matches(c.pattern, c.path); got != c.want {
			t.Errorf("%s against %s: got %v", c.pattern, c.path, got)
		}
	}
}

func get(t *testing.T, path string, header http.Header) *httptest.ResponseRecorder {
	t.Helper()
	headers, err := ParseHeaders([]byte("[[headers]]\nfor = '/play/*'\nvalues = { X-Frame-Options = 'DENY' }"))
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"404.html": {Data: []byte("lost")}, "play/index.html": {Data: []byte("play")}, "assets/a.wasm": {Data: []byte("code")}}
	files[HeadersFile] = &fstest.MapFile{Data: []byte("/assets/a.wasm\n  Cache-Control: immutable\n")}
	request, response := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header = header
	(&Server{Files: files, Headers: headers, Compress: true}).ServeHTTP(response, request)
	return response
}

func TestResponses(t *testing.T) {
	for _, c := range []struct {
		path, body, header, value string
		status                    int
	}{
		{"/play/", "play", "Cache-Control", "public, max-age=0, must-revalidate", 200},
		{"/play/", "play", "X-Frame-Options", "DENY", 200},
		{"/play?a=b", "", "Location", "./play/?a=b", 301},
		{"/assets/a.wasm", "code", "Content-Type", "application/wasm", 200},
		{"/assets/a.wasm", "code", "Cache-Control", "immutable", 200},
		{"/assets/old.wasm", "lost", "Cache-Control", "", 404},
		{"/assets/", "lost", "Content-Type", "text/html; charset=utf-8", 404},
	} {
		if got := get(t, c.path, nil); got.Code != c.status || got.Body.String() != c.body || got.Header().Get(c.header) != c.value {
			t.Errorf("%s: got %d %q %v", c.path, got.Code, got.Body, got.Header())
		}
	}
}

func TestCompressesAndRevalidates(t *testing.T) {
	header := http.Header{"Accept-Encoding": {"gzip, br"}}
	first := get(t, "/play/", header)
	if body, err := io.ReadAll(brotli.NewReader(first.Body)); string(body) != "play" {
		t.Errorf("got %q, %v", body, err)
	}
	header.Set("If-None-Match", first.Header().Get("ETag"))
	if again := get(t, "/play/", header); again.Code != http.StatusNotModified {
		t.Errorf("got %d for an unchanged page", again.Code)
	}
}
