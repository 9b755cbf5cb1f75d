date: 2026-12-25
host: Linux x64, 2 cores, 24 GiB
cpu: AMD EPYC
commit: 44502eb
tool: node 20.20.2
recipe: "npm run bench:data: generated inputs, one command at a time, in interleaved rounds"
notes: The load average was 1.8 at the start.
