// What a page shows of a figure, whatever its kind.
export { figureCsv } from '../analysis/download.ts';
export { chartsOf } from '../charts/describe/figure.ts';
export { overlayChart } from '../charts/describe/overlay.ts';
export { figureNotes } from '../wording/figure-notes.ts';
export { figureTables } from '../wording/figure-tables.ts';
export { glanceLines } from '../wording/glance.ts';
export { generatedTakeaway } from '../wording/takeaway.ts';
