import { claimOf, usesWithin } from '../analysis/claims/claim.ts';
import { DatasetView } from '../analysis/data/dataset-view.ts';
import type { Quote } from '../analysis/evaluation.ts';
import type { Figure } from '../analysis/figure.ts';
import { buildFigure } from '../analysis/figures/build.ts';
import type { Published } from '../analysis/rerun/conclusions.ts';
import { attempt } from '../base/diagnostics.ts';
import type { Component } from '../document/components/component.ts';
import { NUMBERS } from '../document/components/numbers.ts';
import { kindOf } from '../kinds/registry.ts';
import { declaredUnitOf, type Run } from '../model/dataset.ts';
import type { Use } from '../model/page.ts';
import { runFile } from '../model/routes.ts';
import { readTable } from '../tables/read.ts';
import { type BundledDataset, hasChecksum, type StudyBundle } from './bundle.ts';

/** A study as published. `figures` are its own, in order. */
export interface OpenStudy extends Published {
  /** The figures of other studies that its claims use. */
  borrowed: Figure[];
  /** The hash of each history's download. */
  historyHashes: Map<Figure, string>;
}

/** Gives a published file, by its route from the hub's root. */
export type ReadFile = (route: string) => Promise<Uint8Array>;

const quoting: Record<string, Component | undefined> = NUMBERS;

/** A cache may hold files of two different builds. Numbers from such a mix must not be shown as published. */
function consistent<T>(value: T | null | undefined): T {
  if (!value) throw new Error('The study and its data do not belong together.');
  return value;
}

export async function openDataset({ settings, ...dataset }: BundledDataset, read: ReadFile): Promise<DatasetView> {
  const runs = await Promise.all(
    dataset.runs.map(async ({ id, meta, file }): Promise<Run> => {
      const { table } = readTable(await read(runFile(dataset, id)), {
        file,
        // A published run is plain CSV, with its summary rows already gone.
        decimal: '.',
        keepRow: () => true,
        declaredUnit: (column) => declaredUnitOf(dataset.spec, column),
      });
      return { id, meta, table: consistent(table) };
    }),
  );
  const published = consistent(runs.find(({ id }) => id === dataset.published));
  return new DatasetView(
    { ...dataset, runs, published },
    settings.map((column) => ({ column })),
  );
}

/** Builds a study's figures and judges its claims from its published files. Throws if they give other numbers. */
export async function openBundle(bundle: StudyBundle, read: ReadFile): Promise<OpenStudy> {
  const views = await Promise.all(bundle.datasets.map((dataset) => openDataset(dataset, read)));
  const historyHashes = new Map<Figure, string>();
  const all = bundle.figures.map(({ study, spec, checksum, download }) => {
    const data = consistent(views.find(({ dataset }) => dataset.name === spec.data));
    const figure = consistent(buildFigure(kindOf(spec), study, spec, data, []));
    consistent(hasChecksum(figure, checksum));
    if (download) historyHashes.set(figure, download);
    return figure;
  });
  const quotes = new Map<Use, Quote>();
  const claims = bundle.claims.map(({ use, figures, extraDigits }) => {
    const [own, ...inner] = figures.map((index) => all[index]);
    for (const [index, part] of usesWithin(use).entries()) {
      const figure = inner[index];
      if (figure)
        quotes.set(
          part,
          consistent(attempt([], () => quoting[part.component]?.quote?.(part, figure).finer(extraDigits[index] ?? 0))),
        );
    }
    return consistent(claimOf(use, consistent(own), quotes, []));
  });
  const isOwn = ({ study }: Figure): boolean => study.id === bundle.study.id;
  return {
    figures: all.filter(isOwn),
    borrowed: all.filter((figure) => !isOwn(figure)),
    claims,
    quotes,
    historyHashes,
  };
}
