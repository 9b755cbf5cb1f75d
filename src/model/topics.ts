import { groupBy } from '../base/collections.ts';
import { slugOf } from '../base/slug.ts';
import { compareNaturally } from '../base/text.ts';
import type { Study } from './page.ts';

export interface Topic {
  /** Null for the studies that name none. */
  name: string | null;
  title: string;
  /** Its id on the index of studies. */
  anchor: string;
  studies: Study[];
}

export function topicsOf(studies: Study[], order: string[]): Topic[] {
  const byName = groupBy(studies, ({ topic }) => topic);
  const rank = (name: string | null): number => {
    if (name === null) return order.length + 1;
    return order.includes(name) ? order.indexOf(name) : order.length;
  };
  return [...byName]
    .sort(([a], [b]) => rank(a) - rank(b) || compareNaturally(a ?? '', b ?? ''))
    .map(([name, members]) => ({
      name,
      title: name ?? 'Other studies',
      anchor: name === null ? 'other-studies' : `topic-${slugOf(name)}`,
      studies: members,
    }));
}
