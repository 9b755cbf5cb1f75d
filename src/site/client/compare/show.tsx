import { render, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { InputFile } from '../../../analysis/rerun/read-run.ts';
import { attempt, type Diagnostic, formatDiagnostic } from '../../../base/diagnostics.ts';
import { listOf } from '../../../base/text.ts';
import type { OpenStudy } from '../../../evaluation/open-bundle.ts';
import { detect, loadReaders } from '../../../importers/detect.ts';
import { fileTooLarge, MAX_FILE_BYTES } from '../../../tables/limits.ts';
import { conclusionsAnswer } from '../../../wording/rerun/conclusions.ts';
import { addStyles } from '../add-styles.ts';
import { loadStudy } from '../engine.ts';
import styles from './results.css' with { type: 'text' };
import { Results } from './results.tsx';
import { scenarioChoices, tryFiles } from './trial.ts';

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
  const choices = useMemo(() => scenarioChoices(study), [study]);
  const [chosen, setChosen] = useState(new Map<InputFile, string>());
  const { findings, diagnostics } = useMemo(() => {
    if (refused.length > 0) return { findings: [], diagnostics: refused };
    return tryFiles(
      study,
      inputs.map((input) => ({ ...input, set: choices.get(chosen.get(input) ?? '') })),
    );
  }, [study, inputs, refused, choices, chosen]);
  const answer = findings.map(({ conclusions }) => conclusionsAnswer(conclusions).answer).join(' ');
  useLayoutEffect(() => announce(answer || 'Your run could not be compared.'), [announce, answer]);

  // Many tools name no scenario, and there is no --set in a browser.
  const isAsking =
    chosen.size > 0 ||
    diagnostics.some(({ code }) => code === 'nothing-matched') ||
    (inputs.length > 1 && diagnostics.some(({ code }) => code === 'scenarios-skipped'));
  const nameless = isAsking
    ? inputs.filter(({ bytes, file }) => attempt([], () => detect(bytes, file, undefined).tool))
    : [];
  return (
    <>
      <header>
        <h2>Your run: {listOf([...inputs, ...refused].map(({ file }) => file))}</h2>
        <button type="button" class="button" onClick={onClear}>
          Clear
        </button>
      </header>
      {nameless.map((input) => (
        <label>
          {input.file} measures{' '}
          <select onChange={({ currentTarget }) => setChosen(new Map(chosen).set(input, currentTarget.value))}>
            <option value="">a scenario of its own name</option>
            {[...choices.keys()].map((name) => (
              <option value={name}>{name}</option>
            ))}
          </select>
        </label>
      ))}
      {diagnostics.map((diagnostic) => (
        <pre class={diagnostic.severity}>{formatDiagnostic(diagnostic)}</pre>
      ))}
      {findings.map((one) => (
        <Results findings={one} />
      ))}
      {findings.length > 0 && (
        <p class="credit">
          Ratios compare across machines. The values themselves compare only on the same host, with the same recipe.
        </p>
      )}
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
