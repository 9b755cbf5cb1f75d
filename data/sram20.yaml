title: io_uring request segments
description: >-
  Published percentiles of the segments of an io_uring request, against a busy-wait that stands in for a fast device.
  A row is one segment. `[Proxy]` marks one that was not measured by itself.
source: "[manishklach/sram-linux-slowpath-lab](https://github.com/manishklach/sram-linux-slowpath-lab)"
parameters: [segment]
columns:
  segment: { label: Segment, description: "A part of the request's path, or Total for all of it." }
  p50_us: { label: p50, description: The median. }
  p99_us: { label: p99, description: One request in a hundred took this long or longer. }
  p99_9_us: { label: p99.9, description: One request in a thousand took this long or longer. }
