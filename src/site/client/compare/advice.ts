import type { Diagnostic } from '../../../base/diagnostics.ts';

// A reader can change their file. They have no command line here, and cannot edit the hub.

const LIKE_THE_DOWNLOAD = 'Lay your file out like the run’s CSV, which is linked under each figure.';
const FOR_AUTHORS =
  /(?:^|[\s"(])--[a-z]|\bya?ml\b|\bperfhub [a-z]|\bdeclare\b|\bthe dataset\b|\bthe claim\b|\bin the figure\b|\bpublish/i;

const ADVICE = new Map([
  ['nothing-matched', 'Use the names that this study uses. The run’s CSV, linked under each figure, has them.'],
  ['scenarios-skipped', 'Measure them too, to have the claims about them judged.'],
  ['column-skipped', 'Measure it too, or give that name to the column that holds it.'],
  ['ambiguous-scenario', 'Keep the rows of one of them.'],
  ['mixed-scenarios', 'Keep the rows of one of them.'],
  ['ambiguous-number', 'Write numbers with a decimal point, and with no separator between thousands.'],
  ['unit-mismatch', 'Give the column a unit of the same kind as the study’s, in its name or in its cells.'],
  ['claim-unmeasured', 'Find why your run has no value there, and measure again.'],
]);

/** A diagnostic with a fix that a reader can follow. */
export function forReaders(diagnostic: Diagnostic, canMatch: boolean): Diagnostic {
  const { code, fix } = diagnostic;
  if (canMatch && (code === 'nothing-matched' || code === 'scenarios-skipped'))
    return { ...diagnostic, fix: 'Say above which scenario each of your benchmarks measures.' };
  const kept = fix
    .split(/(?<=[.?])\s+(?=[A-Z])/)
    .map((sentence) => (FOR_AUTHORS.test(sentence) ? `${sentence.split(', or ')[0]?.replace(/\.$/, '')}.` : sentence))
    .filter((sentence) => !FOR_AUTHORS.test(sentence) && !sentence.startsWith('Or '));
  return { ...diagnostic, fix: ADVICE.get(code) ?? (kept.join(' ') || LIKE_THE_DOWNLOAD) };
}
