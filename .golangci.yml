version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nolintlint
    - predeclared
    - reassign
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        # Imports run one way: wasm, site, what is built on the engine, the engine, its types.
        site:
          files: ["**/site/**", "**/content/*.go"]
          deny:
            - { pkg: permplay/wasm, desc: imports run one way }
        engine:
          files: ["**/engine/**", "!**/wasm/**"]
          deny:
            - { pkg: permplay/site, desc: imports run one way }
            - { pkg: permplay/wasm, desc: imports run one way }
        front-door:
          files: ["**/engine/*.go", "**/engine/{extension,hook,internal,jsontree,rule,scenario,settings,span,tool}/**", "!**/wasm/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com
            - mvdan.cc
            - go.yaml.in
            - permplay/engine/extension
            - permplay/engine/hook$
            - permplay/engine/internal
            - permplay/engine/jsontree
            - permplay/engine/rule
            - permplay/engine/scenario
            - permplay/engine/settings
            - permplay/engine/span
            - permplay/engine/tool
        # These packages are linked into the engine's WebAssembly, which has a size limit.
        wasm:
          files:
            - "**/engine/*.go"
            - "**/engine/{advise,block,extension,history,hook,internal,jsontree,link,mask,paste,puzzle,rule,scenario,settings,span,survey,tool,track,wording}/**"
            - "**/site/view/**"
            - "**/wasm/{service,wire}/**"
            - "!$test"
          deny:
            - { pkg: encoding/json$, desc: use engine/jsontree }
            - { pkg: crypto, desc: too large for the WebAssembly }
            - { pkg: html/template, desc: too large for the WebAssembly }
            - { pkg: text/template, desc: too large for the WebAssembly }
            - { pkg: net/, desc: too large for the WebAssembly }
            - { pkg: os, desc: the engine does no I/O }
            - { pkg: reflect, desc: too large for the WebAssembly }
            - { pkg: time, desc: the engine has no clock }
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
