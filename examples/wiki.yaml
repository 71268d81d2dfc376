# Index a DokuWiki or MediaWiki, and keep it current with `thresh crawl --refresh`.
seeds: [https://wiki.example.org/]
scope:
  # Edit, history and diff views are learned without these, at the cost of some requests.
  exclude:
    - "?do="       # DokuWiki
    - "?rev="
    - "?action="   # MediaWiki
    - "?oldid="
    - "?diff="
    - "*Special:"
