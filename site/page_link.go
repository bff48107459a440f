package main

// linkPages makes the pages that show what a link holds. Without a link, each says how to make one.
func linkPages(e *edition) ([]page, error) {
	var pages []page
	for _, name := range []string{"puzzle", "tour", "embed"} {
		p := page{
			Path: name + "/", Title: e.text(name + ".title"), Description: e.text(name + ".description"),
			Scripts: []string{name + ".js"}, Styles: []string{"linked.css"},
		}
		var err error
		if p.Body, err = e.render("linked.html", p.Path, name); err != nil {
			return nil, err
		}
		if name == "embed" {
			recorded, err := e.recorded(p.Path)
			if err != nil {
				return nil, err
			}
			p.Frame, p.Body = frameBare, p.Body+recorded
		}
		pages = append(pages, p)
	}
	return pages, nil
}
