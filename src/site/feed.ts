import { type HubEvent, hubEvents } from '../analysis/history/steps.ts';
import { timeOfRun } from '../analysis/history/timeline.ts';
import { escaped } from '../charts/svg/markup.ts';
import { datasetTitle } from '../document/parts/provenance.ts';
import { changesRoute, feedFile } from '../model/routes.ts';
import { commitUrl, eventDetail, eventSubject, stepWords } from '../wording/steps.ts';
import type { SiteContext } from './context.ts';

const MAX_ENTRIES = 200;

const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;
const linkTo = (address: string, rel: string): string => `<link rel="${rel}" href="${escaped(address)}"/>`;

/** Atom asks for a date. A run without one gets the start of 1970, and never the clock's, which would make it news again. */
const updated = (event: HubEvent | undefined): string =>
  element('updated', new Date((event && timeOfRun(event.step.run)) ?? 0).toISOString().replace('.000', ''));

const urnOf = (...parts: string[]): string =>
  `urn:perfhub:${parts.map((part) => encodeURIComponent(Buffer.from(part).toString())).join(':')}`;

/** The latest steps, as an Atom feed. Without the site's origin, its addresses are relative to its own. */
export function changesFeed({ hub, evaluation, options, href }: SiteContext): string {
  const events = hubEvents(evaluation).slice(0, MAX_ENTRIES);
  const { title } = hub.config;
  const address = (route: string): string => (options.origin ?? '') + href(route);
  const page = address(changesRoute(hub));
  const entries = events.map((event) => {
    const { step, dataset } = event;
    const commit = commitUrl(step.run);
    const detail = `${datasetTitle(dataset)}: ${step.metric.label}, ${eventDetail(event)}.`;
    return [
      '<entry>',
      // Without its size, which later runs may correct.
      element('id', urnOf(title, dataset.name, step.run.id, step.metric.name, eventSubject(event))),
      element('title', `${eventSubject(event)}: ${stepWords(step)}`),
      updated(event),
      linkTo(page, 'alternate'),
      commit ? linkTo(commit, 'related') : '',
      element('summary', [detail, step.run.meta.subject ?? []].flat().join(' ')),
      '</entry>',
    ].join('');
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element('id', options.origin ? page : urnOf(title)),
    element('title', `Changes | ${title}`),
    updated(events[0]),
    `<author>${element('name', title)}</author>`,
    linkTo(page, 'alternate'),
    linkTo(address(feedFile(hub)), 'self'),
    ...entries,
    '</feed>\n',
  ].join('\n');
}
