date: 2026-12-25
host: Linux x64, 2 cores, 24 GiB
cpu: AMD EPYC
commit: f520f70
tool: node 20.20.2, gzip 1.12, bzip2 1.0.8, xz 5.4.1, zstd 1.5.4, brotli 1.0.9, lz4 1.9.4, lzop 1.04
recipe: one process a measurement, on one thread
notes: The load average was 0.5 at the start.
