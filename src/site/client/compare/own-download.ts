import Papa from 'papaparse';
import type { Judged } from '../../../analysis/claims/claim.ts';
import type { Figure } from '../../../analysis/figure.ts';
import { isPinned } from '../../../analysis/figures/build.ts';
import type { Conclusions } from '../../../analysis/rerun/conclusions.ts';
import type { InputFile } from '../../../analysis/rerun/read-run.ts';
import type { OpenStudy } from '../../../evaluation/open-bundle.ts';
import { figureCsv } from '../../../kinds/present.ts';

// A download has medians and percentiles, and a verdict rests on the rounds and the requests behind them. Those are at
// hand for as long as the file is unchanged.

/** No figure's download is near this, and a file of raw requests need not be decoded twice. */
const MAX_BYTES = 50e6;

const recordsIn = (csv: string): Record<string, string>[] =>
  Papa.parse<Record<string, string>>(csv, { header: true, delimiter: ',', skipEmptyLines: true }).data;

function isDownloadOf(figure: Figure, text: string): boolean {
  const own = figureCsv(figure).trimEnd();
  if (!figure.layout.roles.spansHistory) return own === text;
  // Of a history, only the published run is known here. The others are not judged.
  if (!text.startsWith(own.slice(0, own.indexOf(',') + 1))) return false;
  const theirs = recordsIn(text);
  return recordsIn(own).every((record) =>
    theirs.some((other) => Object.entries(record).every(([header, cell]) => cell === '' || other[header] === cell)),
  );
}

/** The figures that a file is the unchanged download of. */
export function figuresBehind({ figures, borrowed }: OpenStudy, { bytes }: InputFile): Figure[] {
  if (bytes.length > MAX_BYTES) return [];
  const text = new TextDecoder().decode(bytes).replaceAll('\r\n', '\n').trimEnd();
  return [...figures, ...borrowed].filter((figure) => isDownloadOf(figure, text));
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
