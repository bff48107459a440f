// Package web knows the documentation sites that WebFetch reads without a rule.
package web

import "strings"

// sites holds hosts, and hosts with the one folder that is preapproved. A host covers neither its
// subdomains nor its form with or without www.
const sites = `
	agentskills.io angular.io asp.net blazor.net bun.sh claude.com/docs cloud.google.com code.claude.com
	cypress.io d3js.org dev.mysql.com devcenter.heroku.com developer.android.com developer.apple.com
	developer.mozilla.org doc.rust-lang.org docs.aws.amazon.com docs.djangoproject.com docs.flutter.dev
	docs.getdbt.com docs.netlify.com docs.oracle.com docs.python.org docs.spring.io docs.stripe.com
	docs.swift.org docs.unity.com docs.unrealengine.com dotnet.microsoft.com en.cppreference.com expressjs.com
	fastapi.tiangolo.com flask.palletsprojects.com getbootstrap.com git-scm.com github.com/anthropics go.dev/doc
	go.dev/ref gradle.org graphql.org hibernate.org httpd.apache.org huggingface.co/docs jestjs.io jquery.com
	jupyter.org keras.io kotlinlang.org kubernetes.io laravel.com learn.microsoft.com matplotlib.org
	maven.apache.org modelcontextprotocol.io nextjs.org nginx.org nodejs.org numpy.org pandas.pydata.org
	platform.claude.com prisma.io pytorch.org react.dev reactnative.dev reactrouter.com redis.io redux.js.org
	requests.readthedocs.io ruby-doc.org scikit-learn.org selenium.dev spark.apache.org symfony.com
	tailwindcss.com threejs.org tomcat.apache.org vercel.com/docs vuejs.org webpack.js.org
	wordpress.org/documentation www.ansible.com www.docker.com www.kaggle.com/docs www.mongodb.com www.php.net
	www.postgresql.org www.sqlite.org www.tensorflow.org www.terraform.io www.typescriptlang.org`

// Sites lists the preapproved sites, as "react.dev" or "go.dev/doc", in alphabetical order.
func Sites() []string { return strings.Fields(sites) }

// Preapproved takes a URL's host, in lower case and with any final dot, and its path as written.
func Preapproved(host, urlPath string) bool {
	if !strings.Contains(sites, host) {
		return false
	}
	for site := range strings.FieldsSeq(sites) {
		folder, found := strings.CutPrefix(site, host)
		if found && (folder == "" || folder[0] == '/' && isInside(urlPath, folder)) {
			return true
		}
	}
	return false
}

// isInside refuses an encoded slash, backslash or dot, with which a server might leave the folder.
func isInside(urlPath, folder string) bool {
	resolved := resolveDots(urlPath)
	if !strings.HasPrefix(resolved+"/", folder+"/") {
		return false
	}
	for _, encoded := range strings.Split(strings.ToLower(resolved), "%")[1:] {
		for strings.HasPrefix(encoded, "25") { // an encoded percent sign
			encoded = encoded[len("25"):]
		}
		if code := encoded[:min(len(encoded), 2)]; code == "2f" || code == "5c" || code == "2e" {
			return false
		}
	}
	return true
}

// resolveDots follows . and .. as a browser does: they may be encoded, and an empty segment counts.
func resolveDots(urlPath string) string {
	var kept []string
	for segment := range strings.SplitSeq(strings.TrimPrefix(urlPath, "/"), "/") {
		switch strings.ReplaceAll(strings.ToLower(segment), "%2e", ".") {
		case ".":
		case "..":
			kept = kept[:max(len(kept)-1, 0)]
		default:
			kept = append(kept, segment)
		}
	}
	return "/" + strings.Join(kept, "/")
}
