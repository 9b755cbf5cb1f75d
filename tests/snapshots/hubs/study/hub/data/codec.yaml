title: Codec speeds
source: Invented for the tests.
columns:
  speed_per_s: { label: Speed }
remeasure: make bench STUDY={study}
published: 2026-02-10
