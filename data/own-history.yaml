title: perfhub's own history
description: "`check` and `build` at perfhub's own commits, on the same generated studies. The studies are invented, and the times are measured."
columns:
  cpu_time_s: { label: CPU time, display: ms }
  time_s: { label: Wall time }
  peak_memory_bytes: { label: Peak memory, display: MB, better: lower }
remeasure: npm run bench:commits && npm run bench:record
runs:
  by: run
