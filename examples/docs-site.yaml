# Index a documentation site, keeping the current version where several have the same page.
seeds: [https://docs.example.org/]
scope:
  exclude: ["/search", "*.zip"]
dedup:
  prefer: ["/current/"]
extract:
  remove: .version-warning
