# Keep a search index in step with a site: thresh crawl --refresh --sync
# thresh.service and thresh.timer, or thresh.cron, run that each night.
seeds:
  - https://docs.example.org/

sync:
  engine: meilisearch           # or opensearch, elasticsearch
  url: http://127.0.0.1:7700
  index: docs
  key_env: SEARCH_KEY           # the variable that holds the key
