date: 2026-12-25T15:59:31Z
host: shared-vm-2core
cpu: AMD EPYC
commit: 38df485f419e80d85313da6950fd9f19f2dcd788
tool: bench/compress.js on Node 20.20.2
notes:
  - "Measured by `perfhub run`: 11 rounds after 1 warm-up round, interleaved with seed 1."
  - A shared 2-core virtual machine, with no other job running.
