version: "2"

run:
  build-tags: [system]
  relative-path-mode: cfg

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets: [std-error-handling] # Close, Flush, Remove and printing
    paths: [node_modules]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks: [all, -QF*, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022] # no editor refactorings; revive checks comments
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck, disableChecksOnMethods]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code

    # What each package, with its own internal/, may stand on. Tests may import anything. Each rule
    # denies the whole module and then allows the packages below its own.
    depguard:
      rules:
        ground:
          list-mode: lax
          files: ["${config-path}/{fixed,rng,state,combat,internal/pool}/**", "!$test"]
          deny: &module
            - pkg: github.com/starstep-engine/starstep/
              desc: a package may import only those below it, as listed in .golangci.yml
          allow:
            - github.com/starstep-engine/starstep/fixed
        bases:
          list-mode: lax
          files: ["${config-path}/bases/**", "!$test"]
          deny: *module
          allow:
            - github.com/starstep-engine/starstep/fixed
            - github.com/starstep-engine/starstep/rng
            - github.com/starstep-engine/starstep/state
        planet:
          list-mode: lax
          files: ["${config-path}/planet/**", "!$test"]
          deny: *module
          allow:
            - github.com/starstep-engine/starstep/fixed
            - github.com/starstep-engine/starstep/rng
            - github.com/starstep-engine/starstep/state
            - github.com/starstep-engine/starstep/combat
            - github.com/starstep-engine/starstep/planet/internal
            - github.com/starstep-engine/starstep/internal/pool
        galaxy:
          list-mode: lax
          files: ["${config-path}/galaxy/**", "!$test"]
          deny: *module
          allow:
            - github.com/starstep-engine/starstep/fixed
            - github.com/starstep-engine/starstep/rng
            - github.com/starstep-engine/starstep/state
            - github.com/starstep-engine/starstep/combat
            - github.com/starstep-engine/starstep/planet$
            - github.com/starstep-engine/starstep/lockstep$
            - github.com/starstep-engine/starstep/galaxy/internal
            - github.com/starstep-engine/starstep/internal/pool
            - github.com/starstep-engine/starstep/internal/typed
        economy: # a mod, so it has only what any game has
          list-mode: lax
          files: ["${config-path}/economy/**", "!$test"]
          deny: *module
          allow:
            - github.com/starstep-engine/starstep/fixed
            - github.com/starstep-engine/starstep/rng
            - github.com/starstep-engine/starstep/state
            - github.com/starstep-engine/starstep/bases
            - github.com/starstep-engine/starstep/combat
            - github.com/starstep-engine/starstep/planet$
            - github.com/starstep-engine/starstep/galaxy$
            - github.com/starstep-engine/starstep/economy/internal
        lockstep:
          list-mode: lax
          files: ["${config-path}/{lockstep,netsync/internal/protocol,internal/synccheck}/**", "!$test"]
          deny: *module
          allow:
            - github.com/starstep-engine/starstep/rng
            - github.com/starstep-engine/starstep/state
            - github.com/starstep-engine/starstep/lockstep$
            - github.com/starstep-engine/starstep/netsync/internal/protocol
        any-game: # these carry any lockstep.Game, so they know no galaxy
          list-mode: lax
          files: ["${config-path}/{netsync,replays,locksteptest}/**", "!$test"]
          deny: *module
          allow:
            - github.com/starstep-engine/starstep/rng
            - github.com/starstep-engine/starstep/state
            - github.com/starstep-engine/starstep/lockstep$
            - github.com/starstep-engine/starstep/replays
            - github.com/starstep-engine/starstep/netsync
            - github.com/starstep-engine/starstep/internal/histogram
            - github.com/starstep-engine/starstep/internal/pool
            - github.com/starstep-engine/starstep/internal/synccheck
        determinism: # it knows the engine only by name, so a game's vet tool builds without it
          files: ["${config-path}/determinism/**", "!$test"]
          deny: *module
        link:
          list-mode: lax
          files: ["${config-path}/netsync/internal/link/**", "!$test"]
          deny: *module
          allow:
            - github.com/starstep-engine/starstep/netsync/internal/link
            - github.com/starstep-engine/starstep/netsync/internal/portmap
        view: # the proof that the public API is enough for a renderer
          list-mode: lax
          files: ["${config-path}/view/**", "!$test"]
          allow:
            - github.com/starstep-engine/starstep/internal/typed # reads text, and knows no game
          deny:
            - pkg: github.com/starstep-engine/starstep/internal/
              desc: the view uses only the public API
            - pkg: github.com/starstep-engine/starstep/cli
              desc: the command stands on the view
        view-core: # the proof that an extension is enough for the economy
          files: ["${config-path}/view/*.go", "!${config-path}/view/economy*.go", "!$test"]
          deny:
            - pkg: github.com/starstep-engine/starstep/economy
              desc: the view knows the economy only as an extension, in economy*.go
        pure:
          files: ["${config-path}/{fixed,rng,state,bases,combat,planet,lockstep,netsync/internal/protocol}/**", "!$test"]
          deny:
            - pkg: net
              desc: the simulation and the protocol have no sockets
            - pkg: os
              desc: the simulation and the protocol have no files
