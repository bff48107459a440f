package main

import (
	"errors"
	"maps"
	"slices"

	"permplay/site/release"
	"permplay/site/view"
)

const downloadFolder = "download/"

func (s *site) addDownloads(files output) {
	for name, data := range s.downloads {
		files[downloadFolder+name] = data
	}
}

// drawDownloads lists the release's files, if there is one.
func (e *edition) drawDownloads(from string) view.HTML {
	var items view.HTML
	for _, name := range slices.Sorted(maps.Keys(e.site.downloads)) {
		link := view.Tag("a", "").Attr("href", e.siteRoot(from)+downloadFolder+name).Flag("download", true).Of(view.Tag("code", "").Text(name))
		items += view.Tag("li", "").Of(link)
	}
	return view.Tag("ul", "").Around(items)
}

// siteNotices returns the licences of what the site's WebAssembly and scripts are built from.
func siteNotices() ([]byte, error) {
	programs, err := release.GoNotices(".", []string{"GOOS=js", "GOARCH=wasm"}, "./wasm/...")
	scripts, npmErr := release.NpmNotices("site/web")
	return []byte(programs + scripts + release.PyodideNotices), errors.Join(err, npmErr)
}
