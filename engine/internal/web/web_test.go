package web

import (
	"slices"
	"strings"
	"testing"
)

func TestEverySiteIsPreapprovedAndNoLookalike(t *testing.T) {
	if !slices.IsSorted(Sites()) {
		t.Error("the sites are out of order")
	}
	for _, site := range Sites() {
		host, folder, _ := strings.Cut(site, "/")
		page := "/" + folder + "/page"
		if !Preapproved(host, page) {
			t.Errorf("%s is not preapproved", site)
		}
		for _, other := range []string{"", "sub." + host, host + ".", host + ".example", host[1:], host[:len(host)-1]} {
			if Preapproved(other, page) {
				t.Errorf("%q passes for %s", other, site)
			}
		}
	}
}

func TestAFolderCannotBeLeft(t *testing.T) {
	for path, want := range map[string]bool{
		"/doc": true, "/doc/a%20b": true, "/blog/%2E%2e/doc": true, "/doc/a/..": true,
		"/": false, "/docs": false, "/DOC": false, "//doc": false, "/doc/../blog": false, "/../..": false,
		"/doc/..%2Fblog": false, "/doc/a%25252f": false,
	} {
		if got := Preapproved("go.dev", path); got != want {
			t.Errorf("go.dev%s: got %t, want %t", path, got, want)
		}
	}
}
