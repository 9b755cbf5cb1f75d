/** Hands the files that a reader chooses, or drops anywhere on a study's page, to code that is loaded only then. */
export function acceptRuns(): void {
  const box = document.querySelector<HTMLElement>('[data-compare]');
  const input = box?.querySelector('input');
  const status = box?.querySelector('[role=status]');
  if (!box || !input || !status) return;

  const compare = ([...files]: FileList): void => {
    // Choosing the same file again, after another measurement, must count as a change.
    input.value = '';
    if (files.length === 0) return;
    status.textContent = 'Comparing…';
    import('../compare/show.tsx')
      .then(({ showComparison }) => showComparison(box, status, files))
      .catch(() => {
        status.textContent = 'The study or your file could not be loaded. Reload the page to try again.';
        box.querySelector('section')?.remove();
      });
  };
  input.addEventListener('change', () => input.files && compare(input.files));
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      box.classList.toggle('over', type === 'dragover');
      if (type !== 'drop') return;
      box.scrollIntoView();
      compare(event.dataTransfer.files);
    });
  }
}
