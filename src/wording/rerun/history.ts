import type { Change } from '../../analysis/rerun/changes.ts';
import { changeWords, measureLabel, valueTexts } from '../../analysis/rerun/explain.ts';
import type { Regressions } from '../../analysis/rerun/regressions.ts';
import { formatPercent, formatRatio } from '../../base/format.ts';
import { numberColumn, textColumn } from '../table.ts';
import type { Section } from './section.ts';

const factorText = (factor: number): string => (factor < 2 ? formatPercent(factor - 1) : formatRatio(factor));

/** The smallest slowdown that the gate would notice: `12%`, `2.4×`. */
export function detectableText({ basis, detectable }: Change): string {
  if (basis !== 'history') return 'too few runs';
  return detectable === null || !Number.isFinite(detectable) ? 'past its range' : factorText(detectable);
}

/** What the benchmarks did together, where that is enough to matter. */
export function machineNote({ machine }: Regressions): string | false {
  if (!machine || Math.abs(machine.shift) < Math.log(1.05)) return false;
  const moved = `The typical benchmark is ${factorText(Math.exp(Math.abs(machine.shift)))} ${machine.shift > 0 ? 'slower' : 'faster'} than usual in this run.`;
  return machine.isUsual
    ? `${moved} Earlier runs vary as much, so that is put down to the machine.`
    : `${moved} That is more than the machine has varied before, so it counts for each benchmark.`;
}

/** Every benchmark with the smallest slowdown that would be noticed in it, the least watched first. */
export function sensitivitySection({ changes }: Regressions): Section[] {
  const judged = changes.filter(({ basis }) => basis === 'history');
  const reach = ({ detectable }: Change): number => detectable ?? 0;
  const ranked = judged.toSorted((a, b) => reach(b) - reach(a));
  const sized = ranked.filter(({ detectable }) => detectable !== null && Number.isFinite(detectable));
  const [most, least] = [sized[0], sized.at(-1)].map((change) => change && detectableText(change));
  if (judged.length === 0) return [];
  const table = {
    columns: [
      ...['Scenario', 'Metric'].map(textColumn),
      ...['Runs', 'Usual', 'Yours', 'Change', 'Would notice'].map(numberColumn),
    ],
    rows: ranked.map((change) => ({
      cells: [
        change.match.name,
        measureLabel(change),
        String(change.runs),
        ...valueTexts(change),
        changeWords(change),
        detectableText(change),
      ],
    })),
    moods: [],
  };
  const range = most === least ? `of ${most}.` : `of ${least} in the quietest benchmark, and ${most} in the noisiest.`;
  return [
    {
      question: 'What would be noticed?',
      answer: most ? `A slowdown ${range}` : 'Any value outside the usual range.',
      mood: 'neutral',
      tables: [table],
      notes: [],
      isReference: true,
    },
  ];
}
