export type Statistic = 'sum' | 'mean' | 'median' | 'geomean' | 'min' | 'max' | 'deviation' | 'count';

export interface SummaryWord {
  /** What the row would hold. A `Total` row often averages the columns that make no sense as sums. */
  statistics: Statistic[];
  /** How likely the word is to head a summary, rather than to name a benchmark (`sum`) or a setting (`max`). */
  odds: 'likely' | 'even' | 'unlikely';
}

const words = (list: string, odds: SummaryWord['odds'], ...statistics: Statistic[]): [string, SummaryWord][] =>
  list.split('|').map((word) => [word, { statistics, odds }]);

const WORDS = new Map([
  ...words('total|totals|grand total|subtotal|sub total|overall|aggregated|summary', 'likely', 'sum', 'mean'),
  ...words('gesamt|gesamtergebnis|summe|totale|totaal|somme|итого|合计|总计|合計|합계', 'likely', 'sum', 'mean'),
  ...words('average|averages|mittelwert|durchschnitt|moyenne|promedio|среднее|平均', 'likely', 'mean', 'sum'),
  ...words('geomean|geo mean|geometric mean', 'likely', 'geomean'),
  ...words('sum|σ', 'even', 'sum'),
  ...words('mean|avg', 'even', 'mean'),
  ...words('median', 'unlikely', 'median'),
  ...words('min|minimum', 'unlikely', 'min'),
  ...words('max|maximum', 'unlikely', 'max'),
  ...words('std|stdev|stddev|std dev|sd|standard deviation', 'unlikely', 'deviation'),
  ...words('count', 'unlikely', 'count'),
]);

// Most labels are dismissed by their first letters.
const START = new RegExp(
  `^[*_ ]*(?:${[...new Set([...WORDS.keys()].map((word) => word.slice(0, 3)))].join('|')})`,
  'i',
);

/** What a label such as `Total:`, `**Average**` or `Mean (5 runs)` would mean as the head of a summary row. */
export function summaryWordOf(label: string): SummaryWord | null {
  if (label.length > 60 || !START.test(label)) return null;
  const text = label
    .toLowerCase()
    .replace(/\(.*\)|[*_:.=\s-]+/g, ' ')
    .trim();
  const exact = WORDS.get(text);
  if (exact) return exact;
  // `Total requests` and `Average of all` need the numbers to bear them out.
  const first = label.includes(' ') ? WORDS.get(text.split(' ')[0] ?? '') : undefined;
  return first && first.odds !== 'unlikely' ? { ...first, odds: 'unlikely' } : null;
}
