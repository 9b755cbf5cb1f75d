/** The DNS studies and their scenarios, in the order in which the source plots them. */
export const MEMBERS: Record<string, string[]> = {
  'sync-vs-split-io': [
    'scale-sync-forward-fast',
    'scale-split-io-forward-fast',
    'scale-sync-forward-slow',
    'scale-split-io-forward-slow',
  ],
  'ingress-concurrency-sync': [
    'scale-sync-ingress-1-forward-fast',
    'scale-sync-forward-fast',
    'scale-sync-ingress-4-forward-fast',
    'scale-sync-ingress-8-forward-fast',
    'scale-sync-ingress-1-forward-slow',
    'scale-sync-forward-slow',
    'scale-sync-ingress-4-forward-slow',
    'scale-sync-ingress-8-forward-slow',
  ],
  'io-vs-ingress-split': [
    'scale-split-io-io-1-forward-slow',
    'scale-split-io-forward-slow',
    'scale-split-io-io-4-forward-slow',
    'scale-split-io-io-8-forward-slow',
  ],
  'split-io-thread-bulk': ['scale-split-io-forward-fast', 'scale-split-io-topology-heavy'],
  'cache-hit-vs-forward': ['scale-sync-forward-fast', 'scale-sync-cache-hit'],
  'metrics-scrape-ladder': [
    'feature-tax-metrics-off-scrape-ladder-forward-fast',
    'feature-tax-metrics-minimal-scrape-ladder-forward-fast',
    'feature-tax-metrics-standard-scrape-ladder-forward-fast',
  ],
  'metrics-collect-vs-emit': [
    'feature-tax-metrics-no-collect-forward-fast',
    'feature-tax-metrics-collect-only-forward-fast',
    'feature-tax-metrics-collect-emit-forward-fast',
  ],
  'metrics-scrape-hammer': [
    'feature-tax-metrics-off-forward-fast',
    'feature-tax-metrics-standard-scrape-forward-fast',
    'feature-tax-metrics-standard-scrape-hammer-forward-fast',
  ],
  'metrics-scrape-split-io': [
    'feature-tax-metrics-off-split-io-forward-fast',
    'feature-tax-metrics-standard-scrape-split-io-forward-fast',
  ],
  'otlp-tax-under-load': [
    'feature-tax-metrics-off-forward-fast',
    'feature-tax-metrics-otlp-push-forward-fast',
    'feature-tax-metrics-standard-scrape-forward-fast',
  ],
  'dnstap-emit-tax': [
    'feature-tax-dnstap-off-forward-fast',
    'feature-tax-dnstap-sampled-forward-fast',
    'feature-tax-dnstap-full-forward-fast',
  ],
  'metrics-dnstap-combined-tax': [
    'feature-tax-metrics-off-forward-fast',
    'feature-tax-metrics-standard-scrape-forward-fast',
    'feature-tax-dnstap-full-forward-fast',
    'feature-tax-metrics-standard-dnstap-full-forward-fast',
  ],
  'logging-verbosity-tax': ['feature-tax-logging-warn-forward-fast', 'feature-tax-logging-debug-forward-fast'],
  'tracing-tax-under-load': ['feature-tax-metrics-off-forward-fast', 'feature-tax-tracing-on-forward-fast'],
  'drain-policy-under-slow': [
    'shutdown-drain-complete-forward-slow',
    'shutdown-drain-budgeted-forward-slow',
    'shutdown-drain-minimal-forward-slow',
  ],
};
