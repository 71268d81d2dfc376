# The Debian package. main.go sets the variables.
name: thresh
version: ${VERSION}
arch: ${ARCH}
section: web
priority: optional
maintainer: The thresh authors
homepage: https://github.com/thresh/thresh
description: |
  web crawler that keeps one copy of each page
  It rejects near-duplicates before indexing, explains each drop, and resumes after a kill.
recommends: [ca-certificates]
suggests: [chromium]
contents:
  - {expand: true, src: "${STAGE}/thresh", dst: /usr/bin/thresh}
  - {expand: true, src: "${STAGE}/man/*", dst: /usr/share/man/man1/}
  - {expand: true, src: "${STAGE}/completions/thresh.bash", dst: /usr/share/bash-completion/completions/thresh}
  - {expand: true, src: "${STAGE}/completions/_thresh", dst: /usr/share/zsh/vendor-completions/_thresh}
  - {expand: true, src: "${STAGE}/completions/thresh.fish", dst: /usr/share/fish/vendor_completions.d/thresh.fish}
  - {src: docs, dst: /usr/share/doc/thresh/docs, type: tree}
  - {src: examples, dst: /usr/share/doc/thresh/examples, type: tree}
  - {src: CHANGELOG.md, dst: /usr/share/doc/thresh/CHANGELOG.md}
  - {src: CONTRIBUTING.md, dst: /usr/share/doc/thresh/CONTRIBUTING.md}
  - {src: README.md, dst: /usr/share/doc/thresh/README.md}
  - {src: LICENSE, dst: /usr/share/doc/thresh/copyright}
