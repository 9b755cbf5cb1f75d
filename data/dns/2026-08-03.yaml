date: 2026-08-03
host: maintainer-ws-1
cpu: Intel Core i9-14900K, 32 logical CPUs
commit: 90c67a5
tool: dnsperf 2.14.0, in Docker
recipe: 16 clients, 8 threads, window of 2,000; 10 s, or 30 s with the slow upstream; drain scenarios with 4 clients
source: "`perf/results/references/thin-spine.json` in [DNSConduit](https://github.com/egon1024/DNSConduit), generated at 21:17:39 UTC"
notes:
  - Three rounds. The scenarios and the recipe are those of 2026-08-04, so this is the cleanest run to set against it.
