date: 2026-08-04
host: maintainer-ws-1
cpu: Intel Core i9-14900K, 32 logical CPUs
commit: ed073f4
tool: dnsperf 2.14.0, in Docker
recipe: 16 clients, 8 threads, window of 2,000; 10 s, or 30 s with the slow upstream; drain scenarios with 4 clients
source: "`perf/results/references/thin-spine.json` in [DNSConduit](https://github.com/egon1024/DNSConduit), generated at 03:17:58 UTC"
notes:
  - Five rounds for 14 scenarios, and three for the others.
