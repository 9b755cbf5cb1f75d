date: 2026-12-25T15:59:22Z
host: shared-vm-2core
cpu: AMD EPYC, 2 virtual CPUs under KVM
tool: bench/loopback-http.js on Node 20.20.2, Linux 7.3
recipe: One request at a time on 127.0.0.1; 2,500 of each kind, taking turns, after 1,000 of each to warm up
notes:
  - A shared 2-core virtual machine, with no other job running.
