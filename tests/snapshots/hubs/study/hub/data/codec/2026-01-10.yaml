date: 2026-01-10
host: bench-1
