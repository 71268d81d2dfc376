# Audit a site behind a login. Run as: WIKI_TOKEN=… thresh crawl -c intranet.yaml
seeds: [https://wiki.example.org/]
politeness:
  delay: 50ms
  per_host: 4
fetch:
  hosts:
    - host: wiki.example.org
      bearer_env: WIKI_TOKEN
dedup:
  threshold: 0.9
  keep: ["/legal/"]
