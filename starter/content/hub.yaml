title: Performance hub
description: What we measured, and what follows from it.
disclaimer: These results come from one machine. Measure on yours before you rely on them.
# repository: https://github.com/acme/perf
# accent: "#0b6bcb"
