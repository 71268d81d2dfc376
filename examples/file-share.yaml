# Index the documents in the folder listings of Apache, nginx or Caddy.
# Run as: SHARE_PASSWORD=… thresh crawl -c file-share.yaml
seeds: [https://files.example.org/shared/]
scope:
  ignore_params: [C, O, sort, order, layout]   # the links that sort a folder
  exclude:
    - "*/~$*"   # the lock files of Office
    - "*/.snapshot/"
    - "*/.git/"
    - "*.bak"
    - "*.tmp"
    - "*.iso"
fetch:
  max_body: 100MB   # reports and slides are larger than web pages
  timeout: 2m
  hosts:
    - host: files.example.org
      user: crawler
      password_env: SHARE_PASSWORD
