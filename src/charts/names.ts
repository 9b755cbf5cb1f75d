import { merge } from 'd3-array';
import { unique } from '../base/collections.ts';
import type { BandChart, BarChart, XYChart } from './chart.ts';
import { namesPoints } from './points.ts';

// Benchmarks' names are long and much alike. What tells them apart must be what a reader sees.

/** Names up to this long are left whole. */
const SHORT = 24;
/** A shorter part is not worth a line that explains it. */
const MIN_SHARED = 6;

export interface Names {
  /** A name without the beginning and the end that all of its kind share. */
  short(name: string): string;
  /** Says once what was left out; empty if nothing was. */
  remark: string;
}

/** Splits at separators, and where a capital starts a word. A number keeps its sign and its decimals. */
const wordsOf = (name: string): string[] =>
  name.split(/(?=[/_:, ])|(?<=[/_:, ])|(?=-\D)|(?<=-)(?=\D)|(?<=\p{Ll})(?=\p{Lu})/u);

/** The words that all lists start with. Each keeps at least one of its own. */
function sharedStart(lists: readonly string[][]): string[] {
  const [first = []] = lists;
  const count = first.findIndex((word, index) =>
    lists.some((list) => list[index] !== word || index === list.length - 1),
  );
  return first.slice(0, Math.max(count, 0));
}

function affixesOf(names: readonly string[]): [prefix: string, suffix: string] {
  if (names.length < 2) return ['', ''];
  const worthwhile = (words: string[]): string => (words.join('').length < MIN_SHARED ? '' : words.join(''));
  const prefix = worthwhile(sharedStart(names.map(wordsOf)));
  const rests = names.map((name) => name.slice(prefix.length));
  if (rests.every((rest) => rest.length <= SHORT)) return [prefix, ''];
  return [prefix, worthwhile(sharedStart(rests.map((rest) => wordsOf(rest).reverse())).reverse())];
}

/** Shortens each list of names by what its names share. */
export function namesOf(...lists: (readonly string[])[]): Names {
  const shorts = new Map<string, string>();
  const patterns = lists.flatMap((list) => {
    if (list.every((name) => name.length <= SHORT)) return [];
    const names = unique(list).filter(Boolean);
    const [prefix, suffix] = affixesOf(names);
    if (!prefix && !suffix) return [];
    for (const name of names) shorts.set(name, name.slice(prefix.length, name.length - suffix.length));
    return `${prefix}…${suffix}`;
  });
  return {
    short: (name) => shorts.get(name) ?? name,
    remark: patterns.length > 0 ? `Names in full: ${patterns.join(' and ')}` : '',
  };
}

type Named = BandChart | BarChart | XYChart;

/** The names of a chart's groups or categories, and those of its bands or points. */
function listsOf(chart: Named): [string[], string[]] {
  if (chart.kind === 'bar') return [chart.categories, []];
  if (chart.kind === 'bands')
    return [chart.bands.map(({ heading = '' }) => heading), chart.bands.map(({ label }) => label)];
  if (chart.x.scale === 'category') return [chart.x.categories, []];
  return [
    [],
    namesPoints(chart) && !(chart.frontier && chart.series.length > 1)
      ? merge<string>(chart.series.map(({ data }) => data.map(({ label }) => label)))
      : [],
  ];
}

/** The names in charts that stand together, with any `titles` that they go under. */
export function namesIn(charts: readonly Named[], titles: readonly string[] = []): Names {
  const lists = charts.map(listsOf);
  return namesOf(titles, merge<string>(lists.map(([groups]) => groups)), merge<string>(lists.map(([, own]) => own)));
}

/**
 * For each of `names`, ever shorter forms. They lose the words that tell it from no other name, those that are the
 * most common first.
 */
export function abbreviations(names: readonly string[]): (name: string) => Iterable<string> {
  const following = new Map<string, Set<string>>();
  const counts = new Map<string, number>();
  const split = (name: string): string[] => name.split(/(?<=[/_:,= -])|(?<=\p{Ll})(?=\p{Lu})/u);
  const startsOf = (words: string[]): string[] => words.map((_, index) => words.slice(0, index).join(''));
  for (const words of unique(names).map(split))
    for (const [index, start] of startsOf(words).entries()) {
      const word = words[index] ?? '';
      following.set(start, (following.get(start) ?? new Set<string>()).add(word));
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  const wholes = new Set(names);
  return function* (name) {
    const words = split(name);
    const spare = startsOf(words)
      .flatMap((start, index) => (following.get(start)?.size === 1 && !wholes.has(start.slice(0, -1)) ? index : []))
      .sort((a, b) => (counts.get(words[b] ?? '') ?? 0) - (counts.get(words[a] ?? '') ?? 0) || b - a);
    // A name that is like no other has nothing to lose but its middle.
    for (const index of spare.filter((at) => (counts.get(words[at] ?? '') ?? 0) > 1 && wholes.size > 1)) {
      words[index] = '…';
      yield words.join('').replace(/…+/g, '…');
    }
  };
}
