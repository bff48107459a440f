package main

import (
	"embed"
	"fmt"
	"html/template"
	"path"
	"strings"

	"permplay/engine"
	"permplay/engine/wording"
	"permplay/site/library"
	"permplay/site/view"
)

//go:embed templates
var templates embed.FS

// edition is the site in one language.
type edition struct {
	library.Language
	Messages wording.Catalogue
	site     *site
	pages    []page
}

func (e *edition) catalogueAsset() string { return "messages-" + e.Code + ".json" }

func (e *edition) searchAsset() string { return "search-" + e.Code + ".json" }

// file returns where a page is written.
func (e *edition) file(p page) string { return path.Join(e.Prefix(), p.Path, "index.html") }

// text returns a message as plain text.
func (e *edition) text(key string) string { return e.Messages.Text(key) }

// root returns the relative address of the language's root, seen from the page at a path.
func (e *edition) root(from string) string { return upFrom(from) }

// siteRoot is root for the root of the whole site.
func (e *edition) siteRoot(from string) string { return upFrom(e.Prefix() + from) }

func upFrom(folder string) string {
	if folder == "" {
		return "./"
	}
	return strings.Repeat("../", strings.Count(folder, "/"))
}

// render runs a file of site/templates for the page at a path. The file can use:
//
//	{{t "key" args…}}    a message, as HTML
//	{{text "key" args…}} a message, as plain text for an attribute
//	{{link "play/"}}     the address of a page in this language
//	{{asset "icon.svg"}} the address of an asset
//	{{version}}          the Claude Code version
func (e *edition) render(name, from string, data any) (template.HTML, error) {
	parsed, err := template.New(name).Funcs(template.FuncMap{
		"t": func(key string, args ...any) (template.HTML, error) {
			message, err := e.say(key, args)
			return template.HTML(view.Markup(message)), err
		},
		"text": func(key string, args ...any) (string, error) {
			message, err := e.say(key, args)
			return message.Text(), err
		},
		"version": func() string { return engine.Version },
		"link":    func(path string) string { return e.root(from) + path },
		"asset": func(name string) (string, error) {
			path, err := e.site.assets.Path(name)
			return e.siteRoot(from) + path, err
		},
	}).ParseFS(templates, "templates/"+name)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = parsed.Execute(&out, data)
	return template.HTML(out.String()), err
}

func (e *edition) say(key string, args []any) (wording.Message, error) {
	if !e.Messages.Has(key) {
		return wording.Message{}, fmt.Errorf("there is no message %q", key)
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = fmt.Sprint(arg)
	}
	return e.Messages.Say(key, texts...), nil
}

func (e *edition) phrase(key string, args ...string) view.HTML {
	return view.Markup(e.Messages.Say(key, args...))
}

func (e *edition) renderer(from string) view.Renderer {
	return view.Renderer{Words: e.Messages, Root: e.root(from)}
}
