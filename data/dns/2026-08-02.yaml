date: 2026-08-02
host: maintainer-ws-1
cpu: Intel Core i9-14900K, 32 logical CPUs
commit: 6482316
tool: dnsperf 2.14.0, in Docker
recipe: 16 clients, 8 threads, window of 2,000; 10 s, or 30 s with the slow upstream; drain scenarios with 4 clients
source: "`perf/results/references/thin-spine.json` in [DNSConduit](https://github.com/egon1024/DNSConduit), generated at 17:48:43 UTC"
notes:
  - Three rounds. The load recipe is that of the later runs, so throughput compares.
  - >-
    **Latency and loss with the fast upstream or the cache do not compare.** The run predates the 4 MiB receive
    buffer: those scenarios lose queries, and show a far lower latency.
  - >-
    Five scenarios failed the source's check on response codes and are missing: the four on `split_io` with the slow
    upstream, and `scale-split-io-topology-heavy`.
