title: Performance hub
description: What each setting of a DNS forwarder costs or gains, and where tail latency comes from. Every number is computed from the data, and every conclusion is tested against it.
disclaimer: Each study was measured on one machine, under synthetic load. Take the direction of a result as a lead, and remeasure before you plan capacity on it. [How we measure, and what that leaves out](/method/).
logo: favicon.svg
topics:
  - Runtime and workers
  - Cache
  - Metrics
  - Events, logs and traces
  - Shutdown
  - Tail latency
  - Compression
  - perfhub itself
manuals: [docs]
sync: [README.md, docs/gallery.md]
