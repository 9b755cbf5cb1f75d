import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Claim, Evaluation } from '../../analysis/evaluation.ts';
import { isError, Problem } from '../../base/diagnostics.ts';
import { capitalize } from '../../base/text.ts';
import { evaluate } from '../../evaluation/evaluate.ts';
import type { Showing } from '../../importers/imported.ts';
import { HubCache } from '../../load/cache.ts';
import { loadHub } from '../../load/hub.ts';
import { fileWriter } from '../../site/build/write-files.ts';
import { withValue } from '../store/yaml-edit.ts';
import type { FigureDraft } from './figure-draft.ts';
import { labelBlanks, withConfoundersListed } from './mend-draft.ts';
import { hasErrors, takeawaysOf } from './takeaways.ts';

const MAX_TRIALS = 16;
const ADVICE =
  '{/* This claim is true of the data today, and the build fails when it no longer is. Make it your own. */}';

/** A word in a file's name that says nothing of what is in it. */
const ANONYMOUS =
  /^(?:results?|out(?:put)?|bench(?:marks?)?|data|report|summary|stdout|table|run|all|stats|samples|readme|log|full|github|jmh|k6|wrk|fio|hyperfine|criterion|\d+|[a-z])$/;

interface Naming {
  data: string;
  /** What the study's title is made from. */
  name: string;
}

/** With `isPlain`, the titles name none of the table's values. */
function frontMatter({ data, name }: Naming, figures: Map<string, FigureDraft>, isPlain: boolean): string {
  const [first] = figures.values();
  const isAnonymous = data.split(/[-_]+/).every((word) => ANONYMOUS.test(word));
  const title =
    first && (isAnonymous || isPlain)
      ? first.plainTitle
      : capitalize(name.replace(/_+|(?<!\d)-+|-+(?!\d)/g, ' ').trim());
  let yaml = withValue('', ['title'], title);
  yaml = withValue(`${yaml}# question: What did you want to find out?\n`, ['data'], data);
  yaml += 'figures:\n';
  for (const [id, { keys, plainTitle }] of figures) {
    const written = isPlain ? new Map(keys).set('title', plainTitle) : keys;
    const lines = [...written].map(([key, value]) => withValue('', [key], value).replace(/^(?=.)/gm, '    '));
    yaml += `  ${id}:\n${lines.join('')}`;
  }
  return `---\n${yaml}---\n`;
}

export interface Outcome {
  claim: Claim | null;
  /** Whether every point of the first figure lost requests, so that the run says little about speed. */
  hasFailures: boolean;
}

/**
 * A study of the dataset in the folder `scratch`, which has been checked there. It has a claim if one holds. The
 * dataset and `figures` gain what the check asks for.
 */
export function draftStudy(
  scratch: string,
  naming: Naming,
  figures: Map<string, FigureDraft>,
  showing: Showing | undefined,
): Outcome & { text: string; takeaway: string | null } {
  const cache = new HubCache();
  let trials = 0;
  function evaluated(text: string): Evaluation {
    // A new name each time, since the cache tells a change by the file's size and time.
    const file = `content/studies/trial-${trials++}.mdx`;
    fileWriter(scratch)(file, text);
    const evaluation = evaluate(loadHub(scratch, cache));
    rmSync(join(scratch, file));
    return evaluation;
  }

  let head = frontMatter(naming, figures, false);
  let bare = evaluated(head);
  const codes = new Set(bare.diagnostics.map(({ code }) => code));
  if (['typed-number', 'blank-label', 'confounded'].some((code) => codes.has(code))) {
    for (const figure of [...bare.studies.values()].flatMap((study) => study.figures)) {
      const draft = figures.get(figure.spec.id);
      if (draft) figures.set(figure.spec.id, withConfoundersListed(draft, figure));
      labelBlanks(scratch, figure);
    }
    // A name such as `50ms` in a title would pass for a typed result.
    head = frontMatter(naming, figures, codes.has('typed-number'));
    bare = evaluated(head);
  }
  if (bare.diagnostics.some(isError)) throw new Problem(...bare.diagnostics.filter(isError));
  const drawn = [...bare.studies.values()]
    .flatMap((study) => study.figures)
    .flatMap((figure) => {
      const draft = figures.get(figure.spec.id);
      return draft ? { ...figure, draft } : [];
    });
  const measured = drawn[0]?.points.filter(({ sample }) => sample.value !== null) ?? [];
  const hasFailures = measured.length > 0 && measured.every(hasErrors);
  const takeaways = hasFailures ? [] : takeawaysOf(drawn, showing?.areOperations === true);
  for (const takeaway of takeaways.slice(0, MAX_TRIALS)) {
    const text = `${head}\n<Evidence />\n\n## Takeaway\n\n${ADVICE}\n\n${takeaway}\n`;
    const { claims, diagnostics } = evaluated(text);
    const [claim] = claims.values();
    if (claim?.verdict === 'holds' && diagnostics.length === bare.diagnostics.length)
      return { text, claim, takeaway, hasFailures };
  }
  return { text: head, claim: null, takeaway: null, hasFailures };
}
