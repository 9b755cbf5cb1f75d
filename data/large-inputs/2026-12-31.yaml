date: 2026-12-31
host: Linux x64, 2 cores, 24 GiB
cpu: AMD EPYC
commit: 9e3836e
tool: node 20.20.2
recipe: "npm run bench:data: generated inputs, one command at a time, in interleaved rounds"
notes: The load average was 0.7 at the start.
