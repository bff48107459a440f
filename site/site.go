package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"strings"
	"sync"

	"permplay/engine/hookrun"
	"permplay/site/bundle"
	"permplay/site/library"
	"permplay/site/release"
	"permplay/site/serve"
)

// site is what all languages share.
type site struct {
	library  *library.Library
	assets   *bundle.Bundle
	editions []*edition
	// host runs the hooks of examples.
	host hookrun.Host
	// scores gives score, worked out once for all languages.
	scores func() (scores, error)
	// url is where the site will be, ending in a slash. It is empty when that is not known.
	url     string
	headers serve.Headers
	// downloads holds the files of a release, if one was made.
	downloads map[string][]byte
	// notices holds the licences of what the assets are built from.
	notices []byte
}

// newSite loads and checks the content. The only assets so far are the catalogues.
func newSite(files fs.FS, siteURL string) (*site, error) {
	headers, err := readHeaders()
	if err != nil {
		return nil, err
	}
	s := &site{assets: bundle.New(), headers: headers}
	s.scores = sync.OnceValues(s.score)
	if siteURL != "" {
		if parsed, err := url.Parse(siteURL); err != nil || parsed.Host == "" || parsed.Scheme == "" {
			return nil, fmt.Errorf("SITE_URL is %q, and must be a whole address such as https://example.com/permplay/", siteURL)
		}
		s.url = strings.TrimSuffix(siteURL, "/") + "/"
	}
	if s.library, err = library.Load(files); err != nil {
		return nil, err
	}
	for _, lang := range library.Languages() {
		messages, err := s.library.Catalogue(lang)
		if err != nil {
			return nil, err
		}
		e := &edition{site: s, Language: lang, Messages: messages}
		s.editions = append(s.editions, e)
		s.addJSON(e.catalogueAsset(), messages)
	}
	return s, nil
}

func (s *site) addJSON(name string, plainData any) {
	data, _ := json.Marshal(plainData) // strings, lists and maps always marshal
	s.assets.Add(name, data)
}

// compile adds the icon, the WebAssembly, the scripts and the stylesheets.
func (s *site) compile() error {
	icon, err := os.ReadFile("site/web/icon.svg")
	if err != nil {
		return err
	}
	s.assets.Add("icon.svg", icon)
	if s.notices, err = siteNotices(); err != nil {
		return err
	}
	if err := s.assets.AddWasm("."); err != nil {
		return err
	}
	if err := s.assets.AddPython("."); err != nil {
		return err
	}
	return s.assets.AddWeb(".")
}

// generate returns every file of the site.
func (s *site) generate(sources []func(*edition) ([]page, error)) (output, error) {
	for _, e := range s.editions {
		for _, source := range sources {
			pages, err := source(e)
			if err != nil {
				return nil, err
			}
			e.pages = append(e.pages, pages...)
		}
		s.addJSON(e.searchAsset(), searchIndex(e.pages, s.library.Keywords(e.Language)))
	}
	files := output{}
	for _, e := range s.editions {
		for _, p := range e.pages {
			html, err := e.layOut(p)
			if err != nil {
				return nil, err
			}
			files[e.file(p)] = []byte(html)
		}
	}
	for name, data := range s.assets.Files {
		files[path.Join(bundle.Dir, name)] = data
	}
	s.addKit(files)
	files[release.NoticesFile] = s.notices
	s.addDownloads(files)
	addCaching(files)
	s.addSitemap(files)
	return files, errors.Join(s.checkLinks(files), s.checkFraming(), s.addNotFound(files), s.addOffline(files))
}
