host: bench-1
tool: hyperfine
