import type { Nodes } from 'mdast';
import { splitAmount } from '../analysis/claims/amounts.ts';
import { DEFAULT_WITHIN } from '../analysis/claims/judge.ts';
import type { Figure } from '../analysis/figure.ts';
import { boundAround } from '../analysis/words/tokens.ts';
import { type Diagnostic, type Place, warning } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { knownUnit, unitOf } from '../base/units.ts';
import { isUseOf } from '../document/components/registry.ts';
import { type ClaimUse, isElement, type Page, placeOfNode } from '../model/page.ts';

const NUMBER =
  /(?<![\p{L}\p{N}_.,/:#])([~≈] ?)?(\d+(?:[.,]\d+)*)([ \u00a0\u202f\n-]?)([×%]|[\p{L}/]+(?![\p{L}\p{N}_]))?/gu;
const COMPARISON = /^\s+(?:as|the|that|more|less|fewer|\p{L}+er)\b/u;
const RESULT = /^\s+(?:as \p{L}+ as|faster|slower|quicker|better|worse|speed-?up|slow-?down|improvement)\b/u;
/** Code, addresses and tags. */
const NO_PROSE = /(`+).*?\1|\]\([^)]*\)|https?:\S+|<[A-Z][^>]*>/gs;
const PER_SECOND = /^ (?:per|a|each) second\b/;
const CODE_TAGS = /^(?:code|pre|kbd|samp|script|style)$/;

const FIXES = {
  ratio: 'Use <Ratio of="…" to="…" /> or <Speedup of="…" to="…" />, which follow the data.',
  percent: 'Use <Change of="…" to="…" /> or <Value of="…" />, which follow the data.',
  value: 'Use <Value of="…" />, which follows the data.',
};

interface Known {
  units: Set<string>;
  /** The figures' points and series, which prose may name. */
  names: Set<string>;
  values: number[];
}

const squeezed = (text: string): string => text.replace(/\s/g, '').toLowerCase();

function typedAmountKind(match: RegExpExecArray, known: Known): keyof typeof FIXES | null {
  const [whole, about, digits = '', gap, word = ''] = match;
  const after = match.input.slice(match.index + whole.length, match.index + whole.length + 24);
  const isPartNumber =
    /\p{L}\d*-$/u.test(match.input.slice(Math.max(0, match.index - 8), match.index)) &&
    !gap &&
    /^[A-Z]*$/.test(word) &&
    !knownUnit(word);
  if (isPartNumber || known.names.has(squeezed(whole))) return null;
  // `4 × 4` and `2 x 10` are sizes, and `1.x` never gets here.
  if (/^[x×]$/i.test(word)) return /^\s?\d/.test(after) ? null : 'ratio';
  if (word === 'fold' || (word === 'times' && (/[.,]/.test(digits) || COMPARISON.test(after)))) return 'ratio';
  if (/^(?:%|percent)$/.test(word)) return /^ (?:confidence|interval|CI)\b/.test(after) ? null : 'percent';
  const isDecade = word === 's' && !gap && /^(?:19|20)\d0$/.test(digits);
  const hasUnit =
    word !== '' && !isDecade && (knownUnit(word) !== null || known.units.has(word) || PER_SECOND.test(after));
  if (hasUnit || about || (!gap && /^[kKM]$/.test(word))) return 'value';
  if (!gap && word) return null;

  // A bare number counts only where it is one of the figures' values, rounded.
  const plain = digits.replace(/,(?=\d{3})/g, '');
  if (known.names.has(plain) || plain.replace(/^[0.]+|\./g, '').length < 3 || /^(?:19|20)\d\d$/.test(plain))
    return null;
  const slack = 0.5 * 10 ** -(plain.split('.')[1]?.length ?? 0);
  return known.values.some((value) => Math.abs(Math.abs(value) - Number(plain)) <= slack) ? 'value' : null;
}

/** Whether two texts such as `1 µs` and `1us` are one amount. */
function isSameAmount(a: string, b: string): boolean {
  const [left, right] = [a, b].map((text) => {
    const parts = splitAmount(text.replace(/^[~≈]|,(?=\d{3})/g, ''));
    return parts && `${parts.number} ${unitOf(parts.suffix.replace(/^(?:x|times|-?fold)$/i, '×')).symbol}`;
  });
  return left !== null && left === right;
}

/**
 * Why an amount in a claim's words can go stale though a prop has the same amount: the words do not say the bound that
 * the prop is. Null if the claim tests it, and undefined if no prop has it.
 */
function untestedBound({ props }: ClaimUse, amount: string, before: string, after: string): string | null | undefined {
  const within = /^(?:similar|flat)$/.test(props.is) ? (props.within ?? DEFAULT_WITHIN) : undefined;
  const isIn = (prop: string | undefined): boolean => prop !== undefined && isSameAmount(prop, amount);
  if ([props.about, props.value, within].some(isIn)) return null;
  const bound = boundAround(before, after) ?? (/\b(?:only|just)\s*$/i.test(before) ? 'ceiling' : undefined);
  if (bound && isIn(bound === 'floor' ? props.by : props.atMost)) return null;
  if (isIn(props.by))
    return `by="${props.by}" is only a floor, so write "at least ${amount}". To claim that size, use about="${props.by}"; to claim no more than it, atMost="${props.by}".`;
  return isIn(props.atMost) ? `atMost="${props.atMost}" is only a ceiling, so write "at most ${amount}".` : undefined;
}

/** A text to search, and what stands around it. */
interface Passage {
  text: string;
  place: Place;
  claim?: ClaimUse | undefined;
  /** The words before it, where emphasis has split a sentence. */
  lead?: string | undefined;
  /** Whether an amount that stands there is a setting, given the words after it. */
  isSetting?(amount: string, after: string): boolean;
}

function typedNumbersIn({ text, place, claim, lead = '', isSetting }: Passage, known: Known): Diagnostic[] {
  return [...text.matchAll(NUMBER)].flatMap((match) => {
    const kind = typedAmountKind(match, known);
    if (!kind) return [];
    const [whole, , , gap, word = ''] = match;
    const typed =
      kind !== 'value' || knownUnit(word) || known.units.has(word) || !gap
        ? whole
        : whole.slice(0, -word.length || undefined);
    const amount = typed.replace(/\s+/g, ' ').trim();
    const before = text.slice(0, match.index);
    const after = text.slice(match.index + whole.length);
    const bound = claim && untestedBound(claim, amount, lead + before, after);
    if (bound === null || isSetting?.(amount, after)) return [];
    return warning(
      'typed-number',
      { ...place, line: place.line + before.split('\n').length - 1 },
      `${quote(amount)} is typed by hand, and will not change with the data.`,
      bound ?? `${FIXES[kind]} If it is a setting, write <Given>${amount}</Given>.`,
    );
  });
}

/** The texts of a page that are the author's prose: not code, not an address, and not marked as a setting. */
function passagesOf(page: Page): Passage[] {
  const passages: Passage[] = [];
  const visit = (node: Nodes, claim: ClaimUse | undefined): void => {
    const place = placeOfNode(page.file, node);
    if (node.type === 'text') passages.push({ text: node.value, place, claim, lead: claim && passages.at(-1)?.text });
    const use = isElement(node) ? page.uses.get(node) : undefined;
    if (!('children' in node) || isUseOf(use, 'Given') || (isElement(node) && CODE_TAGS.test(node.name ?? ''))) return;
    const [only] = node.children;
    if (node.type === 'link' && only?.type === 'text' && node.url.endsWith(only.value)) return;
    for (const child of node.children) visit(child, isUseOf(use, 'Claim') ? use : claim);
  };
  visit(page.tree, undefined);
  return passages;
}

/**
 * The same for titles and notes. What `varied` and `fixed` state is a setting, there and in other captions, unless it is
 * worded as a result: "3× faster".
 */
function captionPassages({ captions }: Page): Passage[] {
  const settings = captions.flatMap(({ text, isSetting }) => (isSetting ? (text.match(NUMBER) ?? []) : []));
  const isSetting = (amount: string, after: string): boolean =>
    !(/[x×%]$/.test(amount) && RESULT.test(after)) && settings.some((setting) => isSameAmount(setting, amount));
  return captions.flatMap(({ parts, place }) =>
    parts.flatMap((part) =>
      typeof part === 'string' ? { text: part.replace(NO_PROSE, '…').replaceAll('\n', ' '), place, isSetting } : [],
    ),
  );
}

/** Warns of each ratio or measurement that is typed into the prose of a page that uses `figures`. */
export function findTypedNumbers(page: Page, figures: Figure[]): Diagnostic[] {
  const points = figures.flatMap((figure) => figure.points);
  const known: Known = {
    units: new Set(figures.flatMap(({ metric }) => metric.unit ?? [])),
    names: new Set(points.flatMap(({ x, xTitle, series }) => [x, xTitle, series ?? '']).map(squeezed)),
    values: points.flatMap(({ sample }) => sample.value ?? []),
  };
  return [...captionPassages(page), ...passagesOf(page)].flatMap((passage) => typedNumbersIn(passage, known));
}
