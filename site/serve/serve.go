// Package serve serves a built site as Netlify does: the same headers, brotli, and the 404 page.
package serve

import (
	"bytes"
	"io/fs"
	"maps"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/andybalholm/brotli"

	"permplay/site/bundle"
)

// brotliLevel compresses the WebAssembly in well under a second.
const brotliLevel = 5

// Server serves the files of a site.
type Server struct {
	Files   fs.FS
	Headers Headers
	// Compress sends brotli to the clients that accept it.
	Compress bool

	// compressed holds a function that gives the brotli form, by the hash of the content.
	compressed sync.Map
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	maps.Copy(w.Header(), s.Headers.For(r.URL.Path))
	listing, _ := fs.ReadFile(s.Files, HeadersFile) // a site need not have one
	addListed(w.Header(), string(listing), r.URL.Path)
	name := path.Join(".", path.Clean("/"+r.URL.Path))
	if info, err := fs.Stat(s.Files, name); err == nil && info.IsDir() {
		if !strings.HasSuffix(r.URL.Path, "/") {
			// A relative address is right under any sub-path.
			w.Header().Set("Location", "./"+path.Base(name)+"/"+strings.TrimSuffix("?"+r.URL.RawQuery, "?"))
			w.WriteHeader(http.StatusMovedPermanently)
			return
		}
		name = path.Join(name, "index.html")
	}
	data, err := fs.ReadFile(s.Files, name)
	if err != nil {
		s.notFound(w)
		return
	}
	hash := bundle.Hash(data)
	if s.Compress && strings.Contains(r.Header.Get("Accept-Encoding"), "br") {
		data, hash = s.brotli(hash, data), hash+"-br"
		w.Header().Set("Content-Encoding", "br")
	}
	if w.Header().Get("Cache-Control") == "" {
		w.Header().Set("Cache-Control", "public, max-age=0, must-revalidate") // Netlify's default
	}
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("ETag", `"`+hash+`"`)
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

func (s *Server) notFound(w http.ResponseWriter) {
	page, _ := fs.ReadFile(s.Files, "404.html") // during a rebuild there is none, and the status says enough
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(page) // fails only when the client has gone
}

func (s *Server) brotli(hash string, data []byte) []byte {
	once, _ := s.compressed.LoadOrStore(hash, sync.OnceValue(func() []byte {
		var out bytes.Buffer
		writer := brotli.NewWriterLevel(&out, brotliLevel)
		_, _ = writer.Write(data) // a buffer takes everything
		_ = writer.Close()
		return out.Bytes()
	}))
	return once.(func() []byte)()
}
