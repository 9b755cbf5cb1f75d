title: Build speed
description: Cold builds of the same generated studies by perfhub, MkDocs Material and Starlight. The studies are invented, and the times are measured.
parameters: [ task, studies ]
columns:
  time_s: { label: Wall time }
  time_per_study_s: { label: Time per study, display: ms }
  peak_memory_bytes: { label: Peak memory, display: MB, better: lower }
remeasure: npm run bench && npm run bench:record
published: 2026-12-31
