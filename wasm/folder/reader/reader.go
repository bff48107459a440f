// Package reader answers a page's requests about a folder that it was given. It keeps nothing between them.
package reader

import (
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/setup/opened"
	"permplay/wasm/wire"
)

//go:generate go test -run TypeScript -rewrite

var operations = wire.Operations[struct{}]{}

func init() {
	wire.Define(operations, "read", (*request).form, outcomeForm, func(_ struct{}, r request) (opened.Outcome, error) {
		return opened.Read(r.scenario, &r.folder, r.place)
	})
	wire.Define(operations, "look", (*lookup).form, sightingForm, func(_ struct{}, l lookup) (opened.Sighting, error) {
		return opened.Look(l.scenario, &l.folder, l.role, l.paths, l.read), nil
	})
}

// Handle answers one request.
func Handle(name, request string) string {
	return operations.Handle(struct{}{}, name, request, error.Error)
}

type request struct {
	scenario *scenario.Scenario
	folder   opened.Folder
	place    opened.Place
}

func (r *request) form() wire.Form {
	return wire.Object{"scenario": wire.Scenario(&r.scenario), "place": placeForm(&r.place), "folder": folderForm(&r.folder)}
}

type lookup struct {
	scenario *scenario.Scenario
	folder   opened.Folder
	role     scenario.Scope
	paths    []string
	read     bool
}

func (l *lookup) form() wire.Form {
	return wire.Object{
		"scenario": wire.Scenario(&l.scenario), "folder": folderForm(&l.folder), "role": wire.OneOf(&l.role, scenario.Project, scenario.User),
		"paths": textsForm(&l.paths), "read": wire.Bool(&l.read),
	}
}

func folderForm(f *opened.Folder) wire.Form {
	return wire.Named("Listed", wire.Object{
		"name": wire.String(&f.Name), "listings": wire.Map(&f.Listings, textsForm), "texts": wire.Map(&f.Texts, wire.String),
		"refused": textsForm(&f.Refused), "filesOnly": wire.Bool(&f.FilesOnly),
	})
}

func sightingForm(s *opened.Sighting) wire.Form {
	return wire.Named("Sighting", wire.Object{
		"wanted": textsForm(&s.Wanted), "absent": textsForm(&s.Absent), "files": wire.Map(&s.Files, wire.String),
		"unread": textsForm(&s.Unread), "closed": textsForm(&s.Closed), "unsure": textsForm(&s.Unsure),
	})
}

func textsForm(p *[]string) wire.Form { return wire.List(p, wire.String) }

func placeForm(p *opened.Place) wire.Form {
	return wire.Named("Place", wire.Object{
		"role?": wire.OneOf(&p.Role, scenario.Project, scenario.User), "home?": wire.String(&p.Home), "cwd?": wire.String(&p.Cwd),
	})
}

func outcomeForm(o *opened.Outcome) wire.Form {
	file := func(f *setup.File) wire.Form {
		return wire.Object{"kind": wire.OneOf(&f.Kind, setup.Kinds()...), "path": wire.String(&f.Path)}
	}
	return wire.Named("Outcome", wire.Object{
		"wanted": textsForm(&o.Wanted), "place": placeForm(&o.Place), "shown": wire.Bool(&o.Shown), "scenario": wire.Scenario(&o.Scenario),
		"read": wire.List(&o.Read, file), "spared": textsForm(&o.Spared), "unseen": textsForm(&o.Unseen), "transcripts": wire.String(&o.Transcripts),
	})
}
