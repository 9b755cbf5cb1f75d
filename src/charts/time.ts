import { scaleUtc } from 'd3-scale';

const DAY = 86_400_000;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

const monthText = (date: Date): string => `${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;

/** As in `3 Mar 2025`, in UTC. */
export const dateText = (time: number): string => `${new Date(time).getUTCDate()} ${monthText(new Date(time))}`;

/** About `count` round times from `low` to `high`, in UTC. Each says no more than tells it from the one before. */
export function timeTicks(low: number, high: number, count: number): [time: number, text: string][] {
  const dates = low < high ? scaleUtc([low, high], [0, 1]).ticks(count) : [];
  if (dates.length === 0) return Number.isNaN(new Date(low).getTime()) ? [] : [[low, dateText(low)]];
  const areDays = dates.every((date) => date.getTime() % DAY === 0);
  const areMonths = areDays && dates.every((date) => date.getUTCDate() === 1);
  const areYears = areMonths && dates.length > 1 && dates.every((date) => date.getUTCMonth() === 0);
  const clockLength = dates.every((date) => date.getUTCSeconds() === 0) ? 5 : 8;
  return dates.map((date, index) => {
    const time = date.getTime();
    if (areYears) return [time, `${date.getUTCFullYear()}`];
    if (areMonths) return [time, monthText(date)];
    const isNewYear = date.getUTCFullYear() !== dates[index - 1]?.getUTCFullYear();
    const day = isNewYear ? dateText(time) : `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`;
    if (time % DAY === 0) return [time, day];
    const clock = date.toISOString().slice(-13).slice(0, clockLength);
    return [time, index === 0 ? `${day} ${clock}` : clock];
  });
}
