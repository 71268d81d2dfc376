# Settings for thresh. The commented values are the defaults; docs/configuration.md has every key.
# Paths are relative to this file.

seeds:
  # - https://docs.example.org/

# Lists of seeds, as text, CSV or JSONL.
# seed_files: []

scope:
  # Without include patterns, a crawl stays in each seed's host, port and directory.
  # include: []          # such as ["docs.example.org/", "*.example.org"]
  # exclude: []          # such as ["/search", "*.pdf"]
  # follow_only: []      # such as ["/tags/"]: their links are followed, and they are not stored
  # max_depth: -1        # links from a seed; 0 is seeds only, -1 is no limit
  # max_pages: 0         # 0 is no limit
  # ignore_params: []    # query parameters that never change a page

politeness:
  # delay: 500ms         # between request starts on one host; Crawl-delay can raise it
  # per_host: 2          # requests in flight on one host

fetch:
  # user_agent: ""       # add a way to reach you, as in "thresh (+https://example.org/crawler)"
  # workers: 64          # requests in flight in all
  # timeout: 30s
  # max_body: 32MiB
  # hosts: []            # to log in: [{host: example.org, login_form: 'https://example.org/login', user: me, password_env: PASSWORD}]

render:
  # mode: never          # auto runs the scripts of the pages that need them, in an installed Chromium or Chrome

# The store remembers the next three sections. To change them later, run `thresh settle`.
dedup:
  # threshold: 0.85      # the share of two pages' words that must be the same
  # prefer: []           # URL patterns of the copies to keep, best first
  # keep: []             # URL patterns that are never dropped

text:
  # language: english    # picks stop words and stemmer

extract:
  # content: ""          # a CSS selector of the main text, where thresh picks the wrong part
  # remove: ""           # a CSS selector of what is never main text

store:
  # data: thresh-data
  # bodies: true         # false saves disk; new selectors then need a recrawl

# For `thresh sync`, which keeps a search engine's index equal to the export:
# sync: {engine: meilisearch, url: 'http://127.0.0.1:7700', index: docs, key_env: SEARCH_KEY}
