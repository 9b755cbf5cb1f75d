date: 2026-12-25T10:48:03Z
host: bench-1
cpu: AMD EPYC
commit: 7e99e3d
notes:
  - "Measured by `perfhub run`: 2 rounds after 1 warm-up round, interleaved with seed 1."
