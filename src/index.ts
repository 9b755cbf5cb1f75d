import { evaluate } from './evaluation/evaluate.ts';
import { type Report, reportOf } from './evaluation/report.ts';
import { loadHub as load } from './load/hub.ts';
import type { Hub } from './model/hub.ts';

export { type Diagnostic, formatDiagnostic } from './base/diagnostics.ts';
export type { Report } from './evaluation/report.ts';
export type { FigureKeys, StudyFrontMatter } from './kinds/schema.ts';
export type { Hub } from './model/hub.ts';
export type { DatasetSpec, RunMeta } from './model/schemas/dataset.ts';
export type { HubConfig } from './model/schemas/hub.ts';
export { type PerfhubOptions, perfhub as default } from './site/astro/integration.ts';

// Wrapped, so that the dev server's cache stays out of the public signature.
/** Reads the hub in a folder. It runs none of the hub's code, and problems end up in the report, never thrown. */
export const loadHub = (folder: string): Hub => load(folder);

/** Computes a hub's figures and judges its claims. The result is what `perfhub check --json` prints. */
export const checkHub = (hub: Hub): Report => reportOf(evaluate(hub));
