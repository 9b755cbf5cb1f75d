import Slugger from 'github-slugger';
import { renderToString } from 'preact-render-to-string';
import type { Evaluation } from '../../../analysis/evaluation.ts';
import { type Diagnostic, isError } from '../../../base/diagnostics.ts';
import { documentContext } from '../../../document/assemble.ts';
import { COMPONENTS } from '../../../document/components/registry.ts';
import type { DocumentContext } from '../../../document/context.ts';
import { evaluateOutside } from '../../../evaluation/evaluate.ts';
import { formatInHost, type QuotedHub } from '../host.ts';
import { type Call, readCall } from './call.ts';
import { printCall } from './print.tsx';

// Astro renders what stands inside a component first. These comments let the one around it find those calls again, so
// that a claim is judged and printed with the numbers among its words, and a decision with its claims.
const marked = (index: number, html: string): string => `<!--perfhub:${index}-->${html}<!--/perfhub:${index}-->`;
const MARKED = /<!--perfhub:(\d+)-->.*?<!--\/perfhub:\1-->/s;

/** Stands in place of a component that has errors. */
const problemsHtml = (errors: Diagnostic[], root: string): string =>
  renderToString(<span class="perfhub-problem">{errors.map((error) => formatInHost(error, root)).join('\n')}</span>);

/** The components of one page of the host, as it is rendered. */
export class HostPage {
  readonly #hub: QuotedHub;
  readonly #hubErrors: Diagnostic[];
  /** The hub's evaluation, with room for this page's results. */
  readonly #evaluation: Evaluation;
  #documents: DocumentContext | undefined;
  /** With the errors of each that failed. */
  readonly #calls: (Call | Diagnostic[])[] = [];
  readonly #anchors = new Slugger();
  #ids = 0;

  constructor(hub: QuotedHub) {
    const { results, quotes, claims, decisions, diagnostics } = hub.evaluation;
    this.#hub = hub;
    this.#hubErrors = diagnostics.filter(isError);
    this.#evaluation = {
      ...hub.evaluation,
      results: new Map(results),
      quotes: new Map(quotes),
      claims: new Map(claims),
      decisions: new Map(decisions),
    };
  }

  /** Judges and prints a component. `slot` is the HTML between its tags. `diagnostics` has its errors so far, and gains the rest. */
  render(given: Omit<Call, 'inside' | 'anchor'>, slot: string, diagnostics: Diagnostic[]): string {
    const parts = slot.split(MARKED).map((part, index) => (index % 2 ? (this.#calls[Number(part)] ?? '') : part));
    const inside = parts.filter((part): part is string | Call => !Array.isArray(part));
    // What rests on something already reported stays quiet.
    const reported = [diagnostics, this.#hubErrors, parts.filter(Array.isArray).flat()].find((all) => all.length > 0);
    if (reported) return this.#failed(reported);

    const { name, props } = given;
    const anchor = COMPONENTS[name].hasAnchor ? this.#anchors.slug(props.id ?? `perfhub-${name}`, !!props.id) : null;
    const call = { ...given, anchor, inside };
    const problems: Diagnostic[] = [];
    const { page, uses } = readCall(call, problems);
    evaluateOutside(page, { ...this.#evaluation, diagnostics: problems });
    diagnostics.push(...problems);
    if (problems.some(isError)) return this.#failed(problems.filter(isError));

    this.#documents ??= documentContext(this.#evaluation);
    const nextId = (): string => `_perfhub${++this.#ids}`;
    const html = printCall(call, { ...this.#hub, documents: this.#documents, uses, nextId });
    return marked(this.#calls.push(call) - 1, html);
  }

  #failed(errors: Diagnostic[]): string {
    return marked(this.#calls.push(errors) - 1, problemsHtml(errors, this.#evaluation.hub.root));
  }
}
