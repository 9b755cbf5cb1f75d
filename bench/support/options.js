import { parseArgs } from 'node:util';
import { RESULTS } from './results.js';

function refuse(message) {
  console.error(`${message} docs/benchmarks.md lists the flags.`);
  process.exit(2);
}

/** Reads the flags. `lists` gives each comma-separated flag its default; a list of names allows only those. */
export function readOptions(lists, { rounds = 4 } = {}) {
  const options = {
    ...Object.fromEntries(Object.keys(lists).map((name) => [name, { type: 'string' }])),
    rounds: { type: 'string', default: String(rounds) },
    out: { type: 'string', default: RESULTS },
    keep: { type: 'boolean', default: false },
  };
  let values;
  try {
    ({ values } = parseArgs({ options }));
  } catch (thrown) {
    refuse(`${thrown.message}.`);
  }
  const count = (name, text) =>
    /^[1-9]\d*$/.test(text) ? Number(text) : refuse(`--${name} takes whole numbers from 1.`);
  for (const [name, defaults] of Object.entries(lists)) {
    const read = (text) => {
      if (typeof defaults[0] === 'number') return count(name, text);
      return defaults.includes(text) ? text : refuse(`--${name} takes ${defaults.join(', ')}.`);
    };
    values[name] = values[name] === undefined ? defaults : [...new Set(values[name].split(',').map(read))];
  }
  return { ...values, rounds: count('rounds', values.rounds) };
}
