title: DNS forwarder benchmarks
description: >-
  Throughput, latency and shutdown time of the DNSConduit forwarder under dnsperf, on one workstation.
  A row is one scenario, and each of its fields is the median over that scenario's rounds.
  The figures were transcribed from the project's published results; nothing was remeasured.
source: "[DNSConduit](https://github.com/egon1024/DNSConduit), © 2026 Cole Tuininga, Apache-2.0"
license: Apache-2.0
published: 2026-08-04

# The load settings (duration_s, clients, max_outstanding) belong to a run's recipe. As parameters they would
# make a scenario another one whenever the recipe changes.
parameters:
  - suite
  - load_shape
  - runtime
  - ingress_workers
  - policy_workers
  - io_workers
  - workers
  - topology
  - obs_posture
  - drain_policy

columns:
  suite: { label: Suite, description: "The scenario's family: scale, feature_tax or shutdown_drain." }
  load_shape:
    label: Load shape
    description: "Where answers come from: a stub that replies at once, one that delays each reply, or a warm cache."
  runtime: { label: Runtime, description: The value of dataplane.runtime. }
  ingress_workers: { label: Ingress workers, description: The value of listeners.threads. }
  policy_workers: { label: Policy workers, description: The value of dataplane.policy_workers; split_io only. }
  io_workers: { label: I/O workers, description: The value of dataplane.io_workers; split_io only. }
  workers: { label: Workers, description: All the worker counts in one text. }
  topology: { label: Topology, description: "Workers in each split_io pool: two for thin, four for heavy." }
  obs_posture: { label: Observability, description: "The metrics, event export, logging or tracing that was on." }
  drain_policy: { label: Drain policy, description: How long a stop may wait for the queries in flight. }
  achieved_qps:
    label: Achieved QPS
    unit: QPS
    better: higher
    from: throughput_per_s
    description: Queries answered a second. The only column with a range over the rounds.
  rounds: { label: Rounds, description: How often the scenario was rerun from scratch. }
  latency_avg_ms:
    label: Avg latency
    unit: ms
    better: lower
    decimals: 1
    from: latency_avg_s
    description: The mean time to an answer. A lost query has none.
  queries_sent: { label: Sent, from: sent, description: Queries that dnsperf sent. }
  queries_completed: { label: Completed, from: completed, description: Queries that got an answer. }
  queries_lost:
    label: Lost
    better: lower
    from: lost
    description: Queries that got none. Each field has its own median, so sent need not equal completed plus lost.
  drain_duration_ms:
    label: Drain time
    unit: ms
    better: lower
    decimals: 1
    description: How long the stop took; drain scenarios only.
  client_failures_during_stop:
    label: Client failures
    better: lower
    description: Queries that failed for the client during the stop; drain scenarios only.
  duration_s: { label: Load duration, unit: s, better: neither, description: How long the load ran. A setting. }
  clients: { label: Clients, description: The clients that dnsperf acted as. A setting. }
  max_outstanding:
    label: Window
    description: The most queries that dnsperf kept in flight. A setting; empty means dnsperf's default.

loss: { lost: queries_lost, of: queries_sent }
closedLoop: { throughput: achieved_qps, latency: latency_avg_ms, window: max_outstanding }
remeasure: python3 -m perf.runner run --conduit /path/to/conduit --study {study} --profile-id local --render plain
