title: Server
description: An *invented* server.
source: Invented for the tests.
license: CC0-1.0
published: 2026-03-06
key: scenario_id
parameters: [runtime, workers]
columns:
  rate_qps: { label: Queries, unit: QPS, better: higher, decimals: 0, description: Answers a second. }
  latency_ms: { label: Latency, display: µs, better: lower }
loss: { lost: lost, of: sent }
decimal: "."
remeasure: make bench STUDY={study}
measure:
  command: [node, bench/server.mjs, "{runtime}", "{workers}"]
  rounds: 5
  warmup: 0
  timeout: 90s
  format: jsonl
