recipe: The sram20 workload, 10,000 requests, under WSL and without eBPF
notes:
  - The percentiles are quoted as published, already rounded. Of the total, only p99 was published.
