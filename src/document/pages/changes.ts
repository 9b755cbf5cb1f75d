import { type HubEvent, hubEvents } from '../../analysis/history/steps.ts';
import { RUNS_FOR_STEP } from '../../analysis/history/timeline.ts';
import { groupBy } from '../../base/collections.ts';
import { countOf } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import { changesRoute, feedFile } from '../../model/routes.ts';
import {
  changeOf,
  commitName,
  commitUrl,
  dayOf,
  eventDetail,
  eventSubject,
  MACHINE_NOTE,
  stepWords,
} from '../../wording/steps.ts';
import { code, empty, joined, link, list, paragraph, span, strong } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { PagePlan, View } from '../document.ts';
import type { Content } from '../nodes.ts';
import { datasetLink } from '../parts/provenance.ts';

const EVENTS_A_PAGE = 500;

function eventItem({ scenarios }: DocumentContext, event: HubEvent): Content {
  const { step, dataset } = event;
  const { view, rows } = step.scenario;
  const id = view.labels(dataset.spec.key ?? 'scenario_id')?.nameAt(rows[0] ?? 0);
  const page = step.scope === 'benchmark' && id !== undefined && scenarios.get(dataset)?.get(id);
  const title = eventSubject(event);
  return [
    page ? link({ title, route: page.route }) : title,
    ': ',
    span(`step ${step.scope === 'machine' ? 'machine' : (changeOf(step) ?? '')}`, strong(stepWords(step))),
    ' ',
    span('detail', `(${step.metric.label}, ${eventDetail(event)})`),
  ];
}

/** A run with the steps that begin at it. */
function runGroup(context: DocumentContext, run: Run, events: HubEvent[]): Content {
  const [url, name] = [commitUrl(run), code(commitName(run))];
  const facts = [
    dayOf(run),
    url ? ({ type: 'link', to: { url }, children: name } as const) : name,
    events[0] && datasetLink(events[0].dataset),
  ];
  return {
    type: 'group',
    tag: 'section',
    role: 'change-group',
    children: [
      { type: 'heading', children: run.meta.subject ?? commitName(run) },
      paragraph(joined(facts.filter(Boolean), ' · '), 'credit'),
      list(events.map((event) => eventItem(context, event))),
    ],
  };
}

function changesView(context: DocumentContext, events: HubEvent[], page: number): View {
  const route = changesRoute(context.hub);
  const shown = events.slice(page * EVENTS_A_PAGE, (page + 1) * EVENTS_A_PAGE);
  const older = events.length - (page + 1) * EVENTS_A_PAGE;
  const description = 'Every lasting step of every dataset, newest first.';
  return {
    title: page === 0 ? 'Changes' : `Changes, page ${page + 1}`,
    description,
    lead: [description, ' Follow them with the ', link({ title: 'Atom feed', route: feedFile(context.hub) }), '.'],
    trail: page === 0 ? [] : [{ title: 'Changes', route }],
    layout: 'wide',
    after: [
      events.length === 0 &&
        empty(`No dataset has a lasting step. It takes at least ${RUNS_FOR_STEP} runs to show one.`),
      shown.some(({ step }) => step.scope === 'machine') && paragraph(MACHINE_NOTE, 'note'),
      [...groupBy(shown, ({ step }) => step.run)].map(([run, own]) => runGroup(context, run, own)),
      older > 0 && paragraph(link({ title: countOf(older, 'older step'), route: `${route}${page + 2}/` })),
    ],
  };
}

/** The list of steps, over as many pages as it takes. */
export function changesPages(context: DocumentContext): PagePlan[] {
  const events = hubEvents(context.evaluation);
  const route = changesRoute(context.hub);
  return Array.from({ length: Math.ceil(events.length / EVENTS_A_PAGE) || 1 }, (_, page) => ({
    route: page === 0 ? route : `${route}${page + 1}/`,
    page: null,
    view: () => changesView(context, events, page),
  }));
}
