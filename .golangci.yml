version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, nilerr, revive, rowserrcheck, unconvert, unparam, usestdlibvars]
  settings:
    # A folder of internal/ imports only from the rows above its own in docs/architecture.md.
    # Each rule names a folder, and those that may not import it.
    depguard:
      rules:
        model:
          files: ["**/internal/files/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/model}]
        files:
          files: ["**/internal/model/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/files}]
        protocol:
          files: ["**/internal/{model,files}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/protocol}]
        source:
          files: ["**/internal/{model,files,protocol,read,dedup,store}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/source}]
        read:
          files: ["**/internal/{model,files,protocol,source,dedup,store}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/read}]
        dedup:
          files: ["**/internal/{model,files,protocol,source,read,store}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/dedup}]
        store:
          files: ["**/internal/{model,files,protocol,source,read,dedup}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/store}]
        ingest:
          files: ["**/internal/{model,files,protocol,source,read,dedup,store}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/ingest}]
        crawl:
          files: ["**/internal/{model,files,protocol,source,read,dedup,store,ingest,query,export}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/crawl}]
        query:
          files: ["**/internal/{model,files,protocol,source,read,dedup,store,ingest,crawl,export}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/query}]
        export:
          files: ["**/internal/{model,files,protocol,source,read,dedup,store,ingest,crawl,query}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/export}]
        ui:
          files: ["**/internal/{model,files,protocol,source,read,dedup,store,ingest,crawl,query,export}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/internal/ui}, {pkg: github.com/thresh/thresh/crawler}]
        public:
          files: ["**/internal/{model,files,protocol}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/config}, {pkg: github.com/thresh/thresh/textproc}]
        library:
          files: ["**/internal/{model,files,protocol,source,read,dedup,store,ingest}/**", "!$test"]
          deny: [{pkg: github.com/thresh/thresh/frontier}, {pkg: github.com/thresh/thresh/dupcheck}]
    misspell:
      ignore-rules: [eles] # a Portuguese stop word
  exclusions:
    presets: [std-error-handling, common-false-positives]
formatters:
  enable: [gofmt]
run:
  allow-parallel-runners: true
