date: 2026-12-25T07:04:21Z
host: shared-vm-2core
cpu: AMD EPYC
commit: ae7d3a8b08574c0c1bd35a6aed4cd2a39c4bc7d5
tool: bench/compress.js on Node 20.20.2
notes:
  - "Measured by `perfhub run`: 11 rounds after 1 warm-up round, interleaved with seed 1. The working tree had changes that were not committed."
  - A shared 2-core virtual machine, busy with other jobs. The load average was about 15 at the end.
