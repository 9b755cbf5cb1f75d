host: Linux x64, 2 cores, 24 GiB
cpu: AMD EPYC
tool: node 20.20.2
recipe: "npm run bench:commits: 20 generated studies, at one in 4 of the commits that changed the product, in shuffled rounds"
notes:
  - All commits were measured on 2026-12-25.
  - "The load average was between 10.8 and 23.6, of which the benchmark itself makes about 1. Left out, because they do not compile: 631224f."
