import { type Explored, PUBLISHED, readQuery, type State, writeQuery } from './state.ts';

/** What the page's own script lends. To import it would split that script in two, at a cost to every first load. */
export type Copying = readonly [
  addControls: (within: Element) => void,
  writeClipboard: (text: string) => Promise<void>,
];

interface Opened extends Explored {
  /** A panel that is still on its way has none. */
  close?(): void;
}

const LABEL = 'Explore';
const buttons = [...document.querySelectorAll<HTMLElement>('[data-explore]')];
/** The figures that are open or on their way, by their buttons. */
const opened = new Map<HTMLElement, Opened>();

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
  const [{ showPanel }, study] = await Promise.all([
    import('./panel.tsx'),
    import('../engine.ts').then(({ loadStudy }) => loadStudy(button.dataset.study ?? '')),
  ]);
  const figure = study.figures.find(({ spec }) => spec.slug === name.split('/').at(-1));
  if (!figure) throw new Error('The study no longer has this figure.');
  return { showPanel, figure, study };
}

function reportFailure(button: HTMLElement): void {
  const textContent = 'This figure’s data could not be loaded, so it cannot be explored. Reload the page to try again.';
  button.parentElement?.after(
    Object.assign(document.createElement('p'), { className: 'caveat', role: 'alert', textContent }),
  );
}

function close(button: HTMLElement): void {
  opened.get(button)?.close?.();
  opened.delete(button);
}

/** Puts an interactive figure in place of the one that `button` belongs to. Null if it is there already, or fails. */
async function open(
  button: HTMLElement,
  initial: State,
  [addControls, writeClipboard]: Copying,
): Promise<HTMLElement | null> {
  const frame = button.closest('figure');
  const name = button.dataset.explore ?? '';
  if (!frame || opened.has(button)) return null;
  const explored: Opened = { name, state: initial };
  opened.set(button, explored);
  frame.querySelector('[role=alert]')?.remove();
  button.textContent = 'Loading…';
  const host = Object.assign(document.createElement('div'), { className: 'explore', role: 'group', tabIndex: -1 });
  try {
    const { showPanel, figure, study } = await load(button, name);
    // The reader may have gone Back during the wait.
    if (opened.get(button) !== explored) return null;
    host.ariaLabel = `Explore ${figure.title}`;
    frame.querySelector('figcaption')?.after(host);
    const empty = showPanel(host, {
      study,
      figure,
      frame,
      isInStudy: !name.includes('/'),
      initial,
      addControls,
      copyLink: () => writeClipboard(Object.assign(addressOf([explored]), { hash: '' }).href),
      onChange(state) {
        explored.state = state;
        updateAddress();
      },
      onClose() {
        close(button);
        updateAddress();
        button.focus();
      },
    });
    explored.close = () => {
      empty();
      host.remove();
    };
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
  followHistory(copying);
  const host = await open(button, PUBLISHED, copying);
  // A reader who has moved on during a long wait is left there.
  if (!host || ![button, document.body].some((element) => element === document.activeElement)) return;
  host.focus({ preventScroll: true });
  if (host.getBoundingClientRect().top < Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop))
    host.scrollIntoView();
}

/** Makes the panels agree with the address, and returns the buttons of those that it names. Others' names are ignored. */
function follow(copying: Copying): HTMLElement[] {
  const wanted = new Map<HTMLElement, Explored>();
  for (const explored of readQuery(location.search)) {
    const button = buttons.find((one) => one.dataset.explore === explored.name && !wanted.has(one));
    if (button) wanted.set(button, explored);
  }
  for (const [button, explored] of opened) {
    const other = wanted.get(button);
    if (!other || writeQuery('', [other]) !== writeQuery('', [explored])) close(button);
  }
  for (const [button, { state }] of wanted) void open(button, state, copying);
  return [...wanted.keys()];
}

let isFollowing = false;

/** From now on, Back and Forward set the panels too. */
function followHistory(copying: Copying): void {
  if (!isFollowing) addEventListener('popstate', () => follow(copying));
  isFollowing = true;
}

/** Opens the figures of the first address that names any, and goes to the first of them. */
export function restore(copying: Copying): void {
  if (isFollowing) return;
  followHistory(copying);
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const [first] = follow(copying);
  // After a reload, the browser goes back to where the reader was.
  if (location.hash === '' && visit?.type === 'navigate') first?.closest('figure')?.scrollIntoView();
}
