title: Latency
disclaimer: These figures are invented.
