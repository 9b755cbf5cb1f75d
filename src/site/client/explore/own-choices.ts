import { hashOf } from '../../../base/slug.ts';
import type { Chosen, Options } from '../../../kinds/choosing.ts';
import type { State } from './state.ts';

// A list goes into the address as the names that are off (`tests.not=a`) or on (`tests.only=b`), or else as a bit for
// each of its options (`tests.bits=CHECK.BITS`). Names outlive a change in the data; bits are refused after one.

export interface Offer {
  lists: Options[];
  menus: Options[];
}

const MAX_NAMED_LENGTH = 120;
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const BITS = 6;

/** Sorted, so that a new order of the same names changes no bit. */
const namesIn = ({ options }: Options): string[] => options.map(({ name }) => name).sort();
const checkOf = (names: string[]): string => hashOf(names.join('\n')).slice(-6);

function writeList(list: Options, off: ReadonlySet<string>): State['own'] {
  if (off.size === 0) return [];
  const names = namesIn(list);
  const on = names.filter((name) => !off.has(name));
  const [form, named] =
    on.length > 0 && on.length < off.size ? ['only', on] : ['not', names.filter((one) => off.has(one))];
  const entries = named.map((name): State['own'][number] => [`${list.key}.${form}`, name]);
  if (String(new URLSearchParams(entries)).length <= MAX_NAMED_LENGTH) return entries;
  const digits = Array.from({ length: Math.ceil(names.length / BITS) }, (_, digit) => {
    const own = names.slice(digit * BITS, (digit + 1) * BITS);
    return DIGITS[own.reduce((sum, name, bit) => (off.has(name) ? sum + 2 ** bit : sum), 0)];
  });
  return [[`${list.key}.bits`, `${checkOf(names)}.${digits.join('')}`]];
}

export const writeChosen = ({ lists, menus }: Offer, chosen: Chosen): State['own'] => [
  ...lists.flatMap((list) => writeList(list, new Set(chosen.get(list.key)))),
  ...menus.flatMap(({ key, options }): State['own'] => {
    const [name = options[0]?.name] = chosen.get(key) ?? [];
    return name === undefined || name === options[0]?.name ? [] : [[key, name]];
  }),
];

/** What an address has chosen, and the titles of the lists that have changed since it was made. */
export function readChosen({ lists, menus }: Offer, own: State['own']): { chosen: Chosen; outdated: string[] } {
  const valuesOf = (wanted: string): string[] => own.flatMap(([key, value]) => (key === wanted ? value : []));
  const chosen = new Map<string, string[]>();
  const outdated: string[] = [];
  for (const list of lists) {
    const names = namesIn(list);
    const [not = [], only = [], [bits] = []] = ['not', 'only', 'bits'].map((form) => valuesOf(`${list.key}.${form}`));
    const [check, digits = ''] = bits?.split('.') ?? [];
    const fits =
      check === checkOf(names) && /^[\w-]*$/.test(digits) && digits.length === Math.ceil(names.length / BITS);
    const isSet = (index: number): boolean =>
      fits && ((DIGITS.indexOf(digits.charAt(Math.floor(index / BITS))) >> (index % BITS)) & 1) === 1;
    const off = names.filter(
      (name, index) => not.includes(name) || (only.length > 0 && !only.includes(name)) || isSet(index),
    );
    if (off.length > 0) chosen.set(list.key, off);
    if ((bits !== undefined && !fits) || [...not, ...only].some((name) => !names.includes(name)))
      outdated.push(list.title);
  }
  for (const { key, options } of menus) {
    const picked = options.slice(1).find(({ name }) => valuesOf(key).includes(name));
    if (picked) chosen.set(key, [picked.name]);
  }
  return { chosen, outdated };
}
