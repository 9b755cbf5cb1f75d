/** What a reader has changed about a figure. Null leaves it as published. */
export interface State {
  metric: string | null;
  baseline: string | null;
  baselineSeries: string | null;
  scale: 'linear' | 'log' | null;
  hidden: string[];
  /** The two points that are set head to head. */
  first: string | null;
  second: string | null;
  /** The choices that the figure's kind offers, as `own-choices.ts` writes them. */
  own: [key: string, value: string][];
}

export const PUBLISHED: State = {
  metric: null,
  baseline: null,
  baselineSeries: null,
  scale: null,
  hidden: [],
  first: null,
  second: null,
  own: [],
};

/** An open figure, by the name that `<Figure>` would give it on this page. */
export interface Explored {
  name: string;
  state: State;
}

// Each `explore` starts a figure, and the keys after it are that figure's: ?explore=fast&scale=log&explore=slow
const START = 'explore';
const SINGLE_KEYS = ['metric', 'baseline', 'baselineSeries', 'scale', 'first', 'second'] as const;
const OWN = 'my.';
const isOurs = (key: string): boolean => [START, ...SINGLE_KEYS, 'hide'].includes(key) || key.startsWith(OWN);

export function readQuery(query: string): Explored[] {
  const all: Explored[] = [];
  for (const [key, value] of new URLSearchParams(query)) {
    if (key === START) all.push({ name: value, state: { ...PUBLISHED, hidden: [], own: [] } });
    const state = all.at(-1)?.state;
    if (!state) continue;
    const single = SINGLE_KEYS.find((one) => one === key);
    if (key === 'hide') state.hidden.push(value);
    else if (key.startsWith(OWN)) state.own.push([key.slice(OWN.length), value]);
    else if (single === 'scale') state.scale = value === 'log' || value === 'linear' ? value : null;
    else if (single) state[single] = value;
  }
  return all;
}

/** `query` with these figures in place of those that it had. Others' keys stay. */
export function writeQuery(query: string, all: readonly Explored[]): string {
  const entries = [...new URLSearchParams(query)];
  const start = entries.findIndex(([key]) => key === START);
  const written = new URLSearchParams(entries.filter(([key], index) => start === -1 || index < start || !isOurs(key)));
  for (const { name, state } of all) {
    written.append(START, name);
    for (const key of SINGLE_KEYS) if (state[key] !== null) written.append(key, state[key]);
    for (const series of state.hidden) written.append('hide', series);
    for (const [key, value] of state.own) written.append(OWN + key, value);
  }
  return written.toString().replaceAll('%2F', '/');
}
