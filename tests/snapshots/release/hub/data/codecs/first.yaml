# yaml-language-server: $schema=../../.schemas/run.json
# Where first.csv comes from. `perfhub run` and `perfhub import` write such a file for each new run.
date: 2026-12-25
host: A shared Linux virtual machine with two cores
cpu: AMD EPYC
tool: Node.js 20.20.2
notes: Measured with `bench/codecs.mjs`, in seven interleaved rounds, while other work ran on the machine.
