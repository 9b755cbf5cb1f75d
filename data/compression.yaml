title: zlib and Brotli
description: >-
  Node's built-in codecs, each compressing the same generated access log in JSON Lines. A row is one round: a new
  process that compresses the log three times, keeps its fastest time, and checks that the output decompresses.
source: Measured with `bench/compress.js`, on a shared 2-core virtual machine
license: Apache-2.0
published: 2026-12-25-2
parameters: [codec, level]
columns:
  scenario_id: { label: Setting }
  time_ms: { label: Time to compress }
  size_bytes: { label: Compressed size, display: kB, better: lower }
  input_bytes: { label: Input size, display: kB }
measure:
  command: [node, bench/compress.js, "{scenario_id}"]
  rounds: 11
  timeout: 2min
