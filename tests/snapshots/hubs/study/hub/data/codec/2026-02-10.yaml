date: 2026-02-10
host: bench-1
