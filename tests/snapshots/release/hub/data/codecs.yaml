# yaml-language-server: $schema=../.schemas/dataset.json
# What the columns of data/codecs/*.csv mean. Every key is optional.
title: gzip and Brotli
description: Node's built-in codecs, compressing a generated access log in JSON Lines.
published: first # the run that pages show; a new run never changes it
parameters: [codec, level] # set, not measured; rows that share them are rounds of one scenario
columns:
  # The ending of a name gives its unit: _ms, _bytes, _per_s and so on.
  time_ms: { label: Time to compress }
  size_bytes: { label: Compressed size, better: lower }
# What `perfhub run` executes, in the hub's folder, for each round of each scenario.
measure:
  command: [node, bench/codecs.mjs, "{codec}", "{level}"]
  rounds: 7
