import { figureNotes, figureTables } from '../../src/kinds/present.ts';

// All data in these tests is invented.

/** One row a result. A null is a missing row, and a list is rounds. */
export const suite = (systems, column = 'time_ms') =>
  `system,test,${column}\n${Object.entries(systems)
    .flatMap(([system, values]) =>
      values.flatMap((cell, test) =>
        cell === null ? [] : [cell].flat().map((value) => `${system},t${test + 1},${value}\n`),
      ),
    )
    .join('')}`;

export const names = ({ json }) => json.points.map(({ x }) => x);
export const valuesByName = ({ json }) => Object.fromEntries(json.points.map(({ x, value }) => [x, value]));
export const verdicts = ({ claims }) => claims.map(({ verdict }) => verdict);
export const notes = ({ figure }) =>
  figureNotes(figure)
    .map(({ text }) => text)
    .join(' ');
export const cells = ({ figure }, index = 0) => figureTables(figure)[index].table.rows.map((row) => row.cells);

/** Claims with no words of their own, a paragraph each. */
export const claims = (...props) => props.map((own) => `<Claim ${own} tentative />.`).join('\n\n');
