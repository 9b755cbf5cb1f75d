date: 2026-08-01
host: maintainer-ws-1
cpu: Intel Core i9-14900K, 32 logical CPUs
commit: ed1b2ab
tool: dnsperf 2.14.0, in Docker
recipe: Earlier recipe; slow upstream with 4 clients, 2 threads, the default window and 10 s; lower server caps
source: "`perf/results/references/thin-spine.json` in [DNSConduit](https://github.com/egon1024/DNSConduit), generated at 02:58:53 UTC"
notes:
  - "**Not comparable with the later runs.** Three rounds; none are recorded for the drain scenarios."
  - Response codes were not recorded, so error replies may count as throughput.
  - >-
    The server's caps were lower: 256 queries a backend, and 4,096 slots. We infer that the stub upstream was an older,
    single-threaded one, which delayed its answers one at a time.
  - The scenarios with 1, 4 and 8 ingress workers and the fast upstream are missing.
