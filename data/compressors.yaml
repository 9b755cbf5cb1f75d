title: Seven compressors
description: >-
  Seven command-line compressors on twelve kinds of file. A row is one round: a process that compresses one file, and another that restores it. The restored bytes are checked.
source: Measured with `bench/compressors.js`, on a 2-core virtual machine
license: Apache-2.0
parameters: [ compressor, level, choice, input ]
columns:
  compressor: { label: Compressor }
  level: { label: Level }
  choice: { label: Choice of level, description: "usual is the level at which the compressor runs on every input." }
  input: { label: Input }
  input_bytes: { label: Input size, display: kB }
  output_bytes: { label: Compressed size, display: kB, better: lower }
  compress_s: { label: Time to compress, display: ms }
  decompress_s: { label: Time to decompress, display: ms }
  speed: { label: Compression speed, formula: input_bytes / compress_s, display: MB/s, better: higher }
  shrink: { label: Compression ratio, formula: input_bytes / output_bytes, better: higher }
remeasure: npm run bench:compressors -- --out mine && npx --no-install perfhub compare mine/compressors.csv --data compressors
published: 2026-12-25
