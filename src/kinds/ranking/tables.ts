import { cellText, styleOf } from '../../analysis/display.ts';
import { readableSheet, type Sheet, sheetColumn } from '../../analysis/download.ts';
import type { Comparison } from '../../analysis/figure.ts';
import { everyPoint } from '../../analysis/figures/points.ts';
import { tableColumn } from '../../analysis/figures/table.ts';
import { unique } from '../../base/collections.ts';
import { compact, fixed, formatP } from '../../base/format.ts';
import { sharedFolder } from '../../base/text.ts';
import { pointNote } from '../../wording/caveats.ts';
import { nameCell } from '../../wording/figure-tables.ts';
import { type CaptionedTable, numberColumn, textColumn } from '../../wording/table.ts';
import type { KindReport } from '../kind.ts';
import { tickedIn } from '../shared/ticked-off.ts';
import type { RankingFigure, SystemPoint } from './measure.ts';
import { between, byRank } from './words.ts';

/** Each system against the one ranked after it. */
function leadsOf(figure: RankingFigure): Map<SystemPoint | undefined, Comparison> {
  const systems = byRank(figure);
  return new Map(systems.slice(1).map((next, index) => [systems[index], between(systems[index] as SystemPoint, next)]));
}

export function rankingTables(figure: RankingFigure): CaptionedTable[] {
  const style = styleOf(figure.metric, figure.points);
  const leads = leadsOf(figure);
  const folder = sharedFolder(figure.details.scored.series.map(({ label }) => label ?? ''));
  const rows = figure.points.map((point) => {
    const { rank = null, wins = 0, worst = null } = point.standing ?? {};
    const lead = leads.get(point);
    const name = nameCell(figure, point);
    return {
      cells: [
        String(rank ?? ''),
        name.text,
        cellText(style, point),
        String(point.count ?? 0),
        String(wins),
        lead ? (lead.noise === 'clear' ? 'clear' : 'unclear') : '',
        lead?.pairs?.count ? formatP(lead.p ?? 1).replace(/^p (?:= )?/, '') : '',
        worst?.test.label?.slice(folder.length) ?? '',
        worst ? `${worst.ratio < 100 ? fixed(worst.ratio, 1) : compact(worst.ratio)}×` : '',
      ],
      styles: [undefined, name, { isBest: rank === 1 }],
      note: pointNote(point),
    };
  });
  const columns = [
    numberColumn('Rank'),
    textColumn(figure.xTitle),
    ...['Score', 'Tests', 'Wins'].map(numberColumn),
    textColumn('Lead over next'),
    numberColumn('p'),
    textColumn(folder ? `Worst test, in ${folder}` : 'Worst test'),
    numberColumn('Behind best there'),
  ];
  return [{ caption: null, table: { columns, rows, isRanked: true, nameColumn: 1 } }];
}

/** The results that the scores are made of, hidden systems' too, so that the ranking can be worked out again. */
export function rankingSheet(figure: RankingFigure): Sheet {
  const { roles } = figure.layout;
  const { results } = figure.details;
  const tests = tickedIn(results, figure.spec).series;
  const cells = (roles.isWide ? tests.slice(0, 1) : tests).flatMap(({ points }) => points);
  const measured = roles.isWide ? tests.flatMap(({ name }) => name ?? []) : roles.measured;
  const picked = cells.flatMap((cell) => cell.picked?.settings.map(({ column }) => column) ?? []);
  const systems = new Map(figure.series.flatMap(everyPoint).map((point) => [point.x, point]));
  const sheet = [
    ...unique([...roles.x, ...roles.series, ...picked, ...measured]).map((name) =>
      sheetColumn(figure, tableColumn(figure, name, cells)),
    ),
    { header: 'system_score', cells: cells.map(({ x }) => systems.get(x)?.sample.value ?? null) },
    { header: 'system_rank', cells: cells.map(({ x }) => systems.get(x)?.standing?.rank ?? null) },
  ];
  return readableSheet(figure, sheet, cells);
}

export function rankingReport(figure: RankingFigure): KindReport {
  const facet = figure.layout.facets[0] && { facet: figure.layout.facets[0].name };
  return {
    points: figure.points.map((point) => {
      const { rank = null, wins = 0, worst = null } = point.standing ?? {};
      return [
        point,
        { rank, tests: point.count ?? 0, wins, worst: worst && { test: worst.test.name, ratio: worst.ratio } },
      ];
    }),
    lists: {
      leads: [...leadsOf(figure).values()].map(({ of, to, noise, p, pairs }) => ({
        of: of.point.x,
        to: to.point.x,
        ...facet,
        tests: pairs?.count ?? 0,
        wins: pairs?.lower ?? 0,
        noise,
        p,
      })),
      upsets: figure.details.upsets.map(({ test, leader }) => ({ test: test.name, first: leader.x, ...facet })),
    },
  };
}
