host: bench-1
tool: wrk
