const START = /^\s*(?:window\.BENCHMARK_DATA\s*=|\{\s*(?:"(?:lastUpdate|repoUrl)"\s*:[^,]*,\s*)+"entries"\s*:\s*\{)/;

/** Whether a file is the history that github-action-benchmark keeps, as a script or as bare JSON. */
export const isDataJs = (bytes: Uint8Array): boolean => START.test(new TextDecoder().decode(bytes.subarray(0, 1000)));
