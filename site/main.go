// Command site generates the static site, and serves it locally. build.sh runs it from the root
// of the checkout.
package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"permplay/engine/hookrun"
	"permplay/site/release"
	"permplay/site/serve"
)

func main() {
	hookrun.ServeIfChild()
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	commands := map[string]func(args []string) error{
		"build":           buildCommand,
		"serve":           serveCommand,
		"record-examples": recordExamplesCommand,
		"gaps":            gapsCommand,
		"translate":       translateCommand,
		"stamp":           stampCommand,
	}
	if len(args) == 0 || commands[args[0]] == nil {
		return errors.New("run this through ./build.sh; see ./build.sh help")
	}
	return commands[args[0]](args[1:])
}

func buildCommand(args []string) error {
	flags := flag.NewFlagSet("build", flag.ExitOnError)
	dist := flags.String("dist", "dist", "the folder to write")
	content := flags.String("content", "content", "the folder to read pages and messages from")
	withRelease := flags.Bool("release", false, "also build the command line for every system, and offer it for download")
	_ = flags.Parse(args) // exits on an error
	s, err := newSite(os.DirFS(*content), os.Getenv("SITE_URL"))
	if err != nil {
		return err
	}
	if err := errors.Join(s.checkExamples(), s.compile()); err != nil {
		return err
	}
	if *withRelease {
		if s.downloads, err = release.Make(".", release.Targets()); err != nil {
			return err
		}
	}
	files, err := s.generate(pageSources())
	if err != nil {
		return err
	}
	printGaps(s.library, gapsInBuild)
	if err := files.replace(*dist); err != nil {
		return err
	}
	fmt.Printf("Wrote %d files to %s\n", len(files), *dist)
	return nil
}

func serveCommand(args []string) error {
	flags := flag.NewFlagSet("serve", flag.ExitOnError)
	dist := flags.String("dist", "dist", "the folder to serve")
	port := flags.String("port", "", "the port on loopback (default 8080, or any free one if that is taken)")
	prefix := flags.String("prefix", "/", "the sub-path to serve the site under")
	compress := flags.Bool("compress", true, "send brotli")
	_ = flags.Parse(args) // exits on an error
	headers, err := readHeaders()
	if err != nil {
		return err
	}
	listener, err := listen(*port)
	if err != nil {
		return err
	}
	base := strings.TrimSuffix("/"+strings.Trim(*prefix, "/"), "/")
	routes := http.NewServeMux()
	routes.Handle("GET "+base+"/", http.StripPrefix(base, &serve.Server{Files: os.DirFS(*dist), Headers: headers, Compress: *compress}))
	fmt.Printf("Serving http://%s%s/\n", listener.Addr(), base)
	return (&http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// listen prefers one port, because the browser keeps drafts and progress by origin.
func listen(port string) (net.Listener, error) {
	if port == "" {
		if listener, err := listen("8080"); err == nil {
			return listener, nil
		}
	}
	return net.Listen("tcp", "127.0.0.1:"+port)
}
