title: Large inputs
description: perfhub on very large generated inputs, and on inputs past its limits. The inputs are invented, and the times are measured.
parameters: [ task, size ]
columns:
  size: { description: "Rows, or runs. A refusal counts as one." }
  time_s: { label: Wall time }
  time_each_s: { label: Time per row or run, display: µs }
  peak_memory_bytes: { label: Peak memory, display: MB, better: lower }
  heaviest_page_bytes: { label: Heaviest page, display: kB, better: lower }
  heaviest_gzipped_bytes: { label: Heaviest page when gzipped, display: kB, better: lower }
remeasure: npm run bench:data && npm run bench:record
published: 2026-12-31
