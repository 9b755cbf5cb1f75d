import { countOf, listOf, quote } from '../../base/text.ts';
import { isPlainTable } from '../../importers/imported.ts';
import { claimMark } from '../../wording/claim.ts';
import type { YamlValue } from '../store/yaml-edit.ts';
import type { Outcome } from './draft-study.ts';
import type { Picked } from './figures.ts';
import type { Found } from './read-results.ts';

const shownValue = (value: YamlValue): string =>
  value instanceof Map
    ? [...value]
        .map(([name, names]) => `${name} ${names instanceof Map || name === 'not' ? '' : '= '}${shownValue(names)}`)
        .join(', ')
    : listOf([value].flat().map(String), 4);

function columnLines(found: Found, { figures, scenarios }: Picked, data: string): string[] {
  const { roles, reading = {}, wide } = found;
  const { key, parameters, rowCount, ignored, unsure } = roles;
  const naming = [...(key ? [key] : []), ...parameters].map(({ column }) => column.name);
  const by = naming.length > 0 ? `, by ${listOf(naming)}` : '';
  const areRequests = [...figures.values()].some(({ keys }) => keys.get('kind') === 'latency');
  const rows = roles.rows?.replace('histogram', 'buckets') ?? (areRequests ? 'requests' : 'rounds');
  const rest = rowCount > scenarios ? ` The rows of a scenario are its ${rows}.` : '';
  const apart = `Rows that differ in ${listOf(unsure)} are kept apart, since it is not sure that they are rounds.`;
  return [
    `Found ${countOf(scenarios, 'scenario')}${by}.${rest}`,
    ...(unsure.length > 0
      ? [`${apart} If they are, take that out of "parameters" in data/${data}.yaml, and out of the figures.`]
      : []),
    ...[...(reading.roundColumns ?? [])].map(([name, like]) => `The columns ${like} are rounds of ${quote(name)}.`),
    ...(wide ? [`The columns ${listOf(wide.headers, 4)} are taken for values of ${quote(wide.unpivot.names)}.`] : []),
    ...(reading.failed === undefined || !isPlainTable(found)
      ? []
      : [`A row with anything in ${quote(reading.failed)} but 0 or false has failed.`]),
    ...(ignored.length > 0 ? [`Taken as neither set nor measured: ${listOf(ignored)}.`] : []),
  ];
}

/** What was picked, line by line. */
export function reportOf(found: Found, picked: Picked, { claim, hasFailures }: Outcome, data: string): string[] {
  const { format, fileCount, table } = found;
  const { figures, scenarios, shown, remarks } = picked;
  const mark = claim && claimMark(claim);
  return [
    `Read ${fileCount > 1 ? countOf(fileCount, 'file') : table.file}: ${format}, ${countOf(table.rowCount, 'row')}.`,
    ...columnLines(found, picked, data),
    ...[...figures].map(([id, { keys }]) => {
      const picks = [...keys].filter(([name]) => name !== 'title');
      return `Figure ${quote(id)}: ${picks.map(([name, value]) => `${name}: ${shownValue(value)}`).join('; ')}`;
    }),
    ...remarks,
    ...(shown < scenarios ? [`The figures show ${shown} of the scenarios. Add figures for the rest.`] : []),
    claim
      ? `Claim: ${claim.text.replace(/\.$/, '')}${mark ? ` (${mark})` : ''}.`
      : `${hasFailures ? 'Too many requests failed' : 'No difference stands out'}, so the study makes no claim yet.`,
  ];
}
