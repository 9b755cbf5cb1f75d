import Papa from 'papaparse';
import type { Judged } from '../../../analysis/claims/claim.ts';
import type { Figure } from '../../../analysis/figure.ts';
import { isPinned } from '../../../analysis/figures/build.ts';
import type { Conclusions } from '../../../analysis/rerun/conclusions.ts';
import type { InputFile } from '../../../analysis/rerun/read-run.ts';
import { hashOf } from '../../../base/slug.ts';
import { isSameNumber } from '../../../evaluation/bundle.ts';
import type { OpenStudy } from '../../../evaluation/open-bundle.ts';
import { figureCsv } from '../../../kinds/present.ts';

// A download has medians and percentiles, and a verdict rests on the rounds and the requests behind them. Those are at
// hand for as long as the file is unchanged.

/** No figure's download is near this, and a file of raw requests need not be decoded twice. */
const MAX_BYTES = 50e6;

const rowsIn = (csv: string): string[][] => Papa.parse<string[]>(csv, { delimiter: ',' }).data;

const isSameCell = (own: string, other = ''): boolean =>
  own === other || (own.includes('.') && other.includes('.') && isSameNumber(Number(own), Number(other)));

function isDownloadOf(figure: Figure, text: string, historyHash?: string): boolean {
  const own = figureCsv(figure).trimEnd();
  if (historyHash) return text.startsWith(own.slice(0, own.indexOf(',') + 1)) && hashOf(text) === historyHash;
  if (!text.startsWith(own.slice(0, own.indexOf('\n') + 1))) return false;
  const [ours, theirs] = [rowsIn(own), rowsIn(text)];
  return (
    ours.length === theirs.length &&
    ours.every(
      (row, at) =>
        row.length === theirs[at]?.length && row.every((cell, column) => isSameCell(cell, theirs[at]?.[column])),
    )
  );
}

/** The figures that a file is the unchanged download of. */
export function figuresBehind({ figures, borrowed, historyHashes }: OpenStudy, { bytes }: InputFile): Figure[] {
  if (bytes.length > MAX_BYTES) return [];
  const text = new TextDecoder().decode(bytes).replaceAll('\r\n', '\n').trimEnd();
  return [...figures, ...borrowed].filter((figure) => isDownloadOf(figure, text, historyHashes.get(figure)));
}

const skipped = (claim: Judged): Judged => ({
  ...claim,
  verdict: 'unmeasured',
  checks: claim.checks.map((check) => ({ ...check, verdict: 'unmeasured' })),
});

/** The published conclusions on these figures. The claims on others are skipped. */
export function conclusionsBehind({ claims }: OpenStudy, figures: Figure[]): Conclusions {
  const isPassedOver = ({ figure }: Judged): boolean => isPinned(figure) && !figures.includes(figure);
  return {
    figures: figures.filter((figure) => !isPinned(figure)).map((published) => ({ published, now: published })),
    claims: claims
      .filter((claim) => !isPassedOver(claim))
      .map((published) => ({ published, now: figures.includes(published.figure) ? published : skipped(published) })),
    pinned: claims.filter(isPassedOver),
  };
}
