import type { Nodes } from 'mdast';
import { splitAmount } from '../analysis/claims/amounts.ts';
import { DEFAULT_WITHIN } from '../analysis/claims/judge.ts';
import type { Figure } from '../analysis/figure.ts';
import { type Diagnostic, warning } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { knownUnit, unitOf } from '../base/units.ts';
import { isUseOf } from '../document/components/registry.ts';
import { isElement, type Page, placeOfNode } from '../model/page.ts';

const NUMBER =
  /(?<![\p{L}\p{N}_.,/:#])([~≈] ?)?(\d+(?:[.,]\d+)*)([ \u00a0\u202f\n-]?)([×%]|[\p{L}/]+(?![\p{L}\p{N}_]))?/gu;
const COMPARISON = /^\s+(?:as|the|that|more|less|fewer|\p{L}+er)\b/u;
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
    const parts = splitAmount(text);
    return parts && `${parts.number} ${unitOf(parts.suffix.replace(/^(?:x|times)$/i, '×')).symbol}`;
  });
  return left !== null && left === right;
}

/** Warns of each ratio or measurement that is typed into the prose of a page that uses `figures`. */
export function findTypedNumbers(page: Page, figures: Figure[]): Diagnostic[] {
  const points = figures.flatMap((figure) => figure.points);
  const known: Known = {
    units: new Set(figures.flatMap(({ metric }) => metric.unit ?? [])),
    names: new Set(points.flatMap(({ x, xTitle, series }) => [x, xTitle, series ?? '']).map(squeezed)),
    values: points.flatMap(({ sample }) => sample.value ?? []),
  };
  const diagnostics: Diagnostic[] = [];

  /** `tested` are the amounts that the claim around the text tests, which cannot go stale unnoticed. */
  const scan = (text: string, firstLine: number, tested: string[]): void => {
    for (const match of text.matchAll(NUMBER)) {
      const kind = typedAmountKind(match, known);
      if (!kind || tested.some((amount) => isSameAmount(amount, match[0]))) continue;
      const word = match[4] ?? '';
      const typed =
        kind !== 'value' || knownUnit(word) || known.units.has(word) || !match[3]
          ? match[0]
          : match[0].slice(0, -word.length || undefined);
      const place = { file: page.file, line: firstLine + text.slice(0, match.index).split('\n').length - 1 };
      const amount = typed.replace(/\s+/g, ' ').trim();
      const message = `${quote(amount)} is typed by hand, and will not change with the data.`;
      diagnostics.push(
        warning('typed-number', place, message, `${FIXES[kind]} If it is a setting, write <Given>${amount}</Given>.`),
      );
    }
  };

  const visit = (node: Nodes, tested: string[]): void => {
    const { line } = placeOfNode(page.file, node);
    if (node.type === 'text') scan(node.value, line, tested);
    const use = isElement(node) ? page.uses.get(node) : undefined;
    if (!('children' in node) || isUseOf(use, 'Given') || (isElement(node) && CODE_TAGS.test(node.name ?? ''))) return;
    if (isUseOf(use, 'Decision')) scan(use.props.answer, line, []);
    const [only] = node.children;
    if (node.type === 'link' && only?.type === 'text' && node.url.endsWith(only.value)) return;
    const amounts = isUseOf(use, 'Claim')
      ? [
          use.props.by,
          use.props.value,
          /^(?:similar|flat)$/.test(use.props.is) ? (use.props.within ?? DEFAULT_WITHIN) : undefined,
        ].filter((amount) => amount !== undefined)
      : tested;
    for (const child of node.children) visit(child, amounts);
  };

  visit(page.tree, []);
  return diagnostics;
}
