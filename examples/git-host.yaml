# Index the issues, wiki and current files of a repository on Gitea or Forgejo, without its history.
seeds: [https://git.example.org/team/handbook/]
scope:
  # A pattern matches anywhere in a path, so these also leave out a folder named "commit" or "blame".
  exclude:
    - "*/commit/"    # each commit, and each file as it was then
    - "*/commits/"
    - "*/blame/"
    - "*/compare/"
    - "*/archive/*.zip$"
    - "*/archive/*.tar.gz$"
    - "*/archive/*.bundle$"
    - "*/rss/branch/"
    - "re:/_(new|edit|delete|upload|diffpatch)/"
    - "?action=_revision"
    - "?display="
    # Filters and sort orders are learned without these, at the cost of some requests.
    # Keep state= and page=, which lead to closed and older issues.
    - "re:[?&](sort|labels|milestone|project|assignee|poster)=[^&]"
dedup:
  prefer: ["*/src/branch/"]   # rather than the raw file
