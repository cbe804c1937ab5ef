version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    staticcheck:
      # Messages that a user reads are sentences, and a server's are quoted as they are.
      # The simulation covers old servers, so it uses fields that are deprecated today.
      checks: [all, -ST1005, -SA1019]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/tfkube/tfkube]
