/** What a reader has changed about a figure. Null leaves it as published. */
export interface State {
  metric: string | null;
  baseline: string | null;
  baselineSeries: string | null;
  scale: 'linear' | 'log' | null;
  hidden: string[];
}

export const PUBLISHED: State = { metric: null, baseline: null, baselineSeries: null, scale: null, hidden: [] };

/** An open figure, by the name that `<Figure>` would give it on this page. */
export interface Explored {
  name: string;
  state: State;
}

// Each `explore` starts a figure, and the keys after it are that figure's: ?explore=fast&scale=log&explore=slow
const START = 'explore';
const SINGLE_KEYS = ['metric', 'baseline', 'baselineSeries', 'scale'] as const;
const OWN_KEYS = new Set<string>([START, ...SINGLE_KEYS, 'hide']);

export function readQuery(query: string): Explored[] {
  const all: Explored[] = [];
  for (const [key, value] of new URLSearchParams(query)) {
    if (key === START) all.push({ name: value, state: { ...PUBLISHED, hidden: [] } });
    const state = all.at(-1)?.state;
    if (!state) continue;
    if (key === 'hide') state.hidden.push(value);
    else if (key === 'scale') state.scale = value === 'log' || value === 'linear' ? value : null;
    else if (key === 'metric' || key === 'baseline' || key === 'baselineSeries') state[key] = value;
  }
  return all;
}

/** `query` with these figures in place of those that it had. Others' keys stay. */
export function writeQuery(query: string, all: readonly Explored[]): string {
  const entries = [...new URLSearchParams(query)];
  const start = entries.findIndex(([key]) => key === START);
  const written = new URLSearchParams(
    entries.filter(([key], index) => start === -1 || index < start || !OWN_KEYS.has(key)),
  );
  for (const { name, state } of all) {
    written.append(START, name);
    for (const key of SINGLE_KEYS) if (state[key] !== null) written.append(key, state[key]);
    for (const series of state.hidden) written.append('hide', series);
  }
  return written.toString().replaceAll('%2F', '/');
}
