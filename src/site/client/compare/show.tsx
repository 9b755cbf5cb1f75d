import { render, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { InputFile } from '../../../analysis/rerun/read-run.ts';
import { type Diagnostic, formatDiagnostic } from '../../../base/diagnostics.ts';
import { listOf } from '../../../base/text.ts';
import type { OpenStudy } from '../../../evaluation/open-bundle.ts';
import { loadReaders } from '../../../importers/detect.ts';
import { fileTooLarge, MAX_FILE_BYTES } from '../../../tables/limits.ts';
import { conclusionsAnswer } from '../../../wording/rerun/conclusions.ts';
import { addStyles } from '../add-styles.ts';
import { loadStudy } from '../engine.ts';
import { Matcher } from './matcher.tsx';
import type { Matched } from './matching.ts';
import styles from './results.css' with { type: 'text' };
import { Results } from './results.tsx';
import { judgeFiles, recogniseFiles } from './trial.ts';

addStyles(styles);

interface Props {
  study: OpenStudy;
  inputs: InputFile[];
  /** Why some files were not even read. */
  refused: Diagnostic[];
  announce(text: string): void;
  onClear(): void;
}

function Comparison({ study, inputs, refused, announce, onClear }: Props): VNode {
  const [matched, setMatched] = useState<Matched>(new Map());
  const recognised = useMemo(() => recogniseFiles(study, inputs), [study, inputs]);
  const trial = useMemo(
    () => recognised ?? (refused.length > 0 ? null : judgeFiles(study, inputs, matched)),
    [recognised, study, inputs, refused, matched],
  );
  const { conclusions = [], diagnostics = refused, benchmarks = [], scenarios = [] } = trial ?? {};
  const answer = conclusions.map((one) => conclusionsAnswer(one).answer).join(' ');
  useLayoutEffect(() => announce(answer || 'Your run could not be compared.'), [announce, answer]);

  return (
    <>
      <header>
        <h2>Your run: {listOf([...inputs, ...refused].map(({ file }) => file))}</h2>
        <button type="button" class="button" onClick={onClear}>
          Clear
        </button>
      </header>
      <Matcher {...{ benchmarks, scenarios, matched }} files={inputs.map(({ file }) => file)} onChange={setMatched} />
      {diagnostics.map((diagnostic) => (
        <pre class={diagnostic.severity}>{formatDiagnostic(diagnostic)}</pre>
      ))}
      {conclusions.length > 0 && <p class="credit">{trial?.remark}</p>}
      {conclusions.map((one) => (
        <Results conclusions={one} />
      ))}
    </>
  );
}

let latest: File[] | undefined;

/** Judges the study again on a reader's files, and shows the result in `box`, in place of any before. */
export async function showComparison(box: HTMLElement, status: Element, files: File[]): Promise<void> {
  latest = files;
  const refused = files.flatMap(({ name, size }) => (size > MAX_FILE_BYTES ? fileTooLarge(name, size) : []));
  const [study, ...inputs] = await Promise.all([
    loadStudy(box.dataset.compare ?? ''),
    ...(refused.length > 0 ? [] : files).map(async (file) => ({
      file: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  ]);
  await Promise.all(inputs.map(({ bytes }) => loadReaders(bytes)));
  if (latest !== files) return;
  const host = document.createElement('section');
  box.querySelector('section')?.remove();
  box.append(host);
  const announce = (text: string): void => {
    status.textContent = text;
  };
  const onClear = (): void => {
    host.remove();
    announce('');
    box.querySelector('input')?.focus();
  };
  render(<Comparison {...{ study, inputs, refused, announce, onClear }} />, host);
}
