#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'TEXT'
usage: ./build.sh [COMMAND]

  (none)                write the site to dist/
  serve [FLAGS]         build, then serve on loopback (-port N, -prefix /sub/path/)
  test                  run every check: lint, Go tests, browser tests
  bench [PART…]         print timings and sizes: eval, keys, link, memory, growth, history, sizes
  lint [PACKAGE…]       run all linters, or only Go's on the packages, or with "web" only Biome and tsc
  browser [NAME…]       build, then run all browser tests, or site/web/test/NAME.test.js
  screenshot            build, then take docs/playground.png again
  pack [FILE]           build, then pack the site for self-hosting (.build/permplay.tar.gz)
  release               build the site with the command line for every system in dist/download/
  record [VERSION]      record every case again from a release of Claude Code, and print what changed
  draw [FLAGS] SEED     score the engine on freshly drawn and recorded calls
  record-examples       record the new and changed examples and puzzles
  gaps                  list what is not translated or out of date, and steps that no page teaches
  translate LANG PAGE…  start the translation of pages, such as learn/modes.md
  stamp LANG FILE…      mark translated pages or message files as following the present English

settings:
  SITE_URL              where the site will be, for the sitemap, hreflang and the 404 page
  DIST                  the folder to write (dist)
  CHROMIUM              the browser for tests (found on PATH)
  SEED, BASELINE        for bench: its generated inputs (new each time), and the revision that eval runs beside
  ONLY                  a pattern for the names of the browser tests to run
TEXT
}

export DIST=${DIST:-dist}
web=site/web
golangci_version=v2.16.0

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

need() { command -v "$1" >/dev/null || fail "$1 is not on PATH. Install $2."; }

install_web_packages() {
  need npm "Node.js 20 or later, from https://nodejs.org/"
  local installed=$web/node_modules/.installed-lock
  cmp -s $web/package-lock.json $installed && return
  (cd $web && npm ci --no-audit --no-fund)
  cp $web/package-lock.json $installed
}

generator() {
  need go "Go, from https://go.dev/dl/"
  go build -buildvcs=false -o .build/site ./site
}

build() {
  install_web_packages
  generator
  .build/site build -dist "$DIST" "$@"
}

# The linter is built on its own, which keeps its many dependencies out of go.mod.
golangci() {
  local bin=${XDG_CACHE_HOME:-$HOME/.cache}/permplay/golangci-lint-$golangci_version
  if [ ! -x "$bin/golangci-lint" ]; then
    echo "Building golangci-lint $golangci_version, once. This takes a few minutes."
    GOOS='' GOARCH='' GOBIN=$bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_version
  fi
  "$bin/golangci-lint" run "$@"
}

lint_web() {
  install_web_packages
  (cd $web && npx biome check --error-on-warnings && npx tsc && npx tsc -p src/offline && npx tsc -p tsconfig.node.json &&
    npx biome check --error-on-warnings --config-path=. ../../engine/hookrun/node/lib)
}

lint() {
  case ${1:-} in
    web) lint_web ;;
    ./wasm/*) GOOS=js GOARCH=wasm golangci "$@" ;;
    '')
      local part status=0
      go mod tidy -diff || status=1
      go vet ./... || status=1
      GOOS=js GOARCH=wasm go vet ./wasm/... || status=1
      for part in darwin windows; do GOOS=$part go build -o /dev/null ./engine/cmd/permplay || status=1; done
      for part in ./... ./wasm/... web; do ./build.sh lint $part || status=1; done
      return $status
      ;;
    *) golangci "$@" ;;
  esac
}

find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome google-chrome-stable \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" "/Applications/Chromium.app/Contents/MacOS/Chromium"; do
    command -v "$name" && return
  done
  return 1
}

# Installs Debian packages where that needs no password.
apt_install() {
  local as_root=(env)
  [ "$(id -u)" = 0 ] || as_root=(sudo -n env)
  command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null || return
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

need_chromium() {
  if [ -z "${CHROMIUM:-}" ]; then
    find_chromium >/dev/null || apt_install chromium || true
    CHROMIUM=$(find_chromium) || fail "The browser tests need Chromium or Chrome. Install it:" \
      "  Debian:  sudo apt-get install chromium" \
      "  Fedora:  sudo dnf install chromium" \
      "  macOS:   brew install --cask google-chrome" \
      "or set CHROMIUM to the path of one."
  fi
  CHROMIUM=$(command -v "$CHROMIUM") || fail "CHROMIUM does not name a program. Set it to the path of Chromium or Chrome."
  export CHROMIUM
}

browser_tests() {
  local name files=()
  for name in "$@"; do files+=("$web/test/$name.test.js"); done
  [ $# -gt 0 ] || files=("$web"/test/*.test.js)
  node --test --test-concurrency=1 --test-reporter=spec ${ONLY:+"--test-name-pattern=$ONLY"} "${files[@]}"
}

bench() {
  case $1 in
    eval)
      git archive "${BASELINE:-dc1fd62}" | tar -x -C "$scratch" || fail "Set BASELINE to a revision that this clone has."
      go -C "$scratch" build -o baseline ./engine/cmd/permplay
      go run ./engine/reference/cmd/bench -seed "$SEED" .build/permplay "$scratch/baseline"
      ;;
    keys | link | memory) node $web/tools/timings.js "$1" ;;
    growth) node $web/tools/growth.js ;;
    history)
      mkdir -p "$scratch/histories"
      go run ./engine/reference/cmd/histories .build/permplay "$scratch/histories"
      node $web/tools/history.js "$scratch"/histories/*
      ;;
    sizes) browser_tests sizes ;;
    *) fail "There is no benchmark named $1. See ./build.sh help." ;;
  esac
}

command=${1:-build}
[ $# = 0 ] || shift
case $command in
  build) build ;;
  release) build -release ;;
  serve)
    build
    exec .build/site serve -dist "$DIST" "$@"
    ;;
  test)
    need_chromium
    build
    failed=()
    ./build.sh lint || failed+=(lint)
    go test ./... || failed+=("Go tests")
    browser_tests || failed+=("browser tests")
    [ ${#failed[@]} = 0 ] || fail "FAILED:" "${failed[@]}"
    echo "All checks passed."
    ;;
  bench)
    need_chromium
    build
    go build -o .build/permplay ./engine/cmd/permplay
    export SEED=${SEED:-$(date +%s)}
    echo "SEED=$SEED"
    scratch=$(mktemp -d)
    trap 'rm -r "$scratch"' EXIT
    [ $# -gt 0 ] || set -- eval keys link memory growth history sizes
    for part in "$@"; do bench "$part"; done
    ;;
  lint) lint "$@" ;;
  browser)
    need_chromium
    build
    browser_tests "$@"
    ;;
  pack)
    build
    archive=${1:-.build/permplay.tar.gz}
    tar -czf "$archive" -C "$DIST" .
    echo "Wrote $archive"
    ;;
  draw)
    go run ./engine/reference/cmd/draw "$@" |
      go run ./engine/reference/cmd/record -stdin |
      go run ./engine/reference/cmd/draw -score "$@" >>engine/reference/draws.jsonl
    tail -n 1 engine/reference/draws.jsonl
    ;;
  record) go run ./engine/reference/cmd/record "$@" ;;
  record-examples | gaps | translate | stamp)
    generator
    .build/site "$command" "$@"
    ;;
  apt-install) apt_install "$@" || fail "Could not install them. Run: sudo apt-get install $*" ;; # for .ci/run
  screenshot)
    need_chromium
    build
    node $web/tools/screenshot.js
    ;;
  help | -h | --help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
