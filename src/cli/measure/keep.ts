import { countOf } from '../../base/text.ts';
import { mergeImported } from '../../importers/imported.ts';
import { printSaved } from '../store/print-saved.ts';
import { METHOD_START } from '../store/run-yaml.ts';
import { type SavedRun, type SaveOptions, saveRun } from '../store/save-run.ts';
import type { Journal } from './journal.ts';
import type { Circumstances } from './machine.ts';
import type { Measured } from './measure.ts';
import type { Plan } from './plan.ts';

export interface Session extends Circumstances {
  rounds: number;
  seed: number;
  target: Omit<SaveOptions, 'data'> & { run: string };
}

function methodOf(
  { measure }: Plan,
  { wholeRounds, isComplete, isTimed }: Measured,
  { rounds, seed, isModified }: Session,
): string {
  const warmup = measure.warmup > 0 ? ` after ${countOf(measure.warmup, 'warm-up round')}` : '';
  return [
    `${METHOD_START}: ${countOf(rounds, 'round')}${warmup}, interleaved with seed ${seed}.`,
    isComplete ? [] : `It stopped early, with ${wholeRounds} of them whole.`,
    isTimed ? 'Each time is that of the whole command, start-up included.' : [],
    isModified ? 'The working tree had changes that were not committed.' : [],
  ]
    .flat()
    .join(' ');
}

/** Saves what was measured as a run. If the hub will not take it, the rows stay in the journal. */
export async function keep(plan: Plan, measured: Measured, session: Session, journal: Journal): Promise<SavedRun> {
  const { root, name } = plan.dataset;
  const merged = mergeImported(measured.results);
  const imported = { ...merged, meta: { ...merged.meta, ...session.meta } };
  try {
    const saved = await saveRun(root, imported, {
      ...session.target,
      data: name,
      method: methodOf(plan, measured, session),
    });
    journal.remove();
    printSaved(root, saved, imported.rows.length);
    return saved;
  } catch (thrown) {
    journal.printRescue();
    throw thrown;
  }
}
