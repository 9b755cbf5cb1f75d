host: bench-1
date: 2026-03-06
cpu: An invented processor
commit: 4f2a9c1
tool: A seeded generator
source: Invented for the tests.
notes: [Five rounds a scenario.]
recipe: Five rounds
