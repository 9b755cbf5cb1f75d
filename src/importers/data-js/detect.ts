const SCRIPT = /^\s*window\.BENCHMARK_DATA\s*=/;
const BARE_JSON =
  /^\s*\{\s*(?:"(?:lastUpdate|repoUrl)"\s*:[^,]*,\s*)*"entries"\s*:\s*\{\s*"[^"]*"\s*:\s*\[\s*\{\s*"(?:commit"\s*:\s*\{|benches"|tool"[^{]*"(?:benches|commit)")/;

/** Whether a file is the history that github-action-benchmark keeps, as a script or as bare JSON. */
export function isDataJs(bytes: Uint8Array): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 1000));
  return SCRIPT.test(start) || BARE_JSON.test(start);
}
