parameters: [threads, connections]
loss: { lost: errors, of: attempts }
columns:
  rate: { from: throughput_per_s, unit: QPS, better: higher }
closedLoop: { throughput: rate, latency: latency_avg_s, window: connections }
