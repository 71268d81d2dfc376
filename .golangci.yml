version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, misspell, nilerr, revive, rowserrcheck, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [eles] # a Portuguese stop word
  exclusions:
    presets: [std-error-handling, common-false-positives]
formatters:
  enable: [gofmt]
run:
  allow-parallel-runners: true
