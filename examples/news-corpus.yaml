# Build a German news corpus from a list of sites, with each agency story once.
seed_files: [seeds.csv]
scope:
  max_depth: 3
  host_budget: 20000
politeness:
  delay: 2s
fetch:
  user_agent: thresh (+https://example.org/crawler)
text:
  language: german
store:
  bodies: false
