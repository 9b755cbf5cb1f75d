import { type Explored, PUBLISHED, readQuery, type State, writeQuery } from './state.ts';

/** What the page's own script lends. To import it would split that script in two, at a cost to every first load. */
export interface Copying {
  addCopyButtons(within: Element): void;
  writeClipboard(text: string): Promise<void>;
}

const LABEL = 'Explore';
const buttons = [...document.querySelectorAll<HTMLElement>('[data-explore]')];
/** The figures that are open or on their way, by their buttons. */
const opened = new Map<HTMLElement, Explored>();

function addressOf(all: Explored[]): URL {
  const url = new URL(location.href);
  url.search = writeQuery(url.search, all);
  return url;
}

function updateAddress(): void {
  try {
    history.replaceState(history.state, '', addressOf(buttons.flatMap((button) => opened.get(button) ?? [])));
  } catch {
    // Safari refuses after many changes in a row. The next one puts the address right.
  }
}

async function load(button: HTMLElement, name: string) {
  const [{ showPanel }, { figures }] = await Promise.all([
    import('./panel.tsx'),
    import('../engine.ts').then(({ loadStudy }) => loadStudy(button.dataset.study ?? '')),
  ]);
  const figure = figures.find(({ spec }) => spec.slug === name.split('/').at(-1));
  if (!figure) throw new Error('The study no longer has this figure.');
  return { showPanel, figure, studyFigures: figures };
}

function reportFailure(button: HTMLElement): void {
  const textContent = 'This figure’s data could not be loaded, so it cannot be explored. Reload the page to try again.';
  button.parentElement?.after(
    Object.assign(document.createElement('p'), { className: 'caveat', role: 'alert', textContent }),
  );
}

/** Puts an interactive figure in place of the one that `button` belongs to. Null if it is there already, or fails. */
async function open(button: HTMLElement, initial: State, copying: Copying): Promise<HTMLElement | null> {
  const frame = button.closest('figure');
  const name = button.dataset.explore ?? '';
  if (!frame || opened.has(button)) return null;
  const explored = { name, state: initial };
  opened.set(button, explored);
  frame.querySelector('[role=alert]')?.remove();
  button.textContent = 'Loading…';
  const host = Object.assign(document.createElement('div'), { className: 'explore', role: 'group', tabIndex: -1 });
  try {
    const { showPanel, figure, studyFigures } = await load(button, name);
    host.ariaLabel = `Explore ${figure.title}`;
    frame.querySelector('figcaption')?.after(host);
    const empty = showPanel(host, {
      figure,
      studyFigures,
      initial,
      credit: frame.querySelector('.credit')?.textContent ?? '',
      addCopyButtons: copying.addCopyButtons,
      copyLink: () => copying.writeClipboard(Object.assign(addressOf([explored]), { hash: '' }).href),
      onChange(state) {
        explored.state = state;
        updateAddress();
      },
      onClose() {
        empty();
        host.remove();
        opened.delete(button);
        updateAddress();
        button.focus();
      },
    });
    return host;
  } catch {
    host.remove();
    opened.delete(button);
    reportFailure(button);
    return null;
  } finally {
    button.textContent = LABEL;
  }
}

export async function explore(button: HTMLElement, copying: Copying): Promise<void> {
  const host = await open(button, PUBLISHED, copying);
  // A reader who has moved on during a long wait is left there.
  if (!host || ![button, document.body].some((element) => element === document.activeElement)) return;
  host.focus({ preventScroll: true });
  if (host.getBoundingClientRect().top < Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop))
    host.scrollIntoView();
}

/** Opens the figures that the address names. A name that the page lacks is ignored. */
export function restore(copying: Copying): void {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // After a reload, the browser goes back to where the reader was.
  let isPlaced = location.hash !== '' || visit?.type !== 'navigate';
  for (const { name, state } of readQuery(location.search)) {
    const button = buttons.find((one) => one.dataset.explore === name && !opened.has(one));
    if (!button) continue;
    void open(button, state, copying);
    if (!isPlaced) button.closest('figure')?.scrollIntoView();
    isPlaced = true;
  }
}
