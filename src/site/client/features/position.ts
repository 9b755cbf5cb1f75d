const targetOf = (hash: string): HTMLElement | null => document.getElementById(hash.slice(1));

/** Marks, in the table of contents, the last heading that has passed the top of the window. */
function markContents(): void {
  const links = [...document.querySelectorAll('.contents div a')];
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.body.scrollHeight - 2;
  const line = isAtEnd ? innerHeight : innerHeight / 4;
  const hasPassed = (link: Element): boolean =>
    (targetOf(link.getAttribute('href') ?? '')?.getBoundingClientRect().top ?? line) < line;
  const current = links.findLast(hasPassed);
  for (const link of links) link.ariaCurrent = link === current ? 'location' : null;
}

/** Recent browsers do this by themselves. */
function openTarget(): void {
  const details = document.querySelector(':target')?.closest('details');
  if (!details || details.open) return;
  details.open = true;
  details.scrollIntoView();
}

/** Keeps the navigation in step with where the reader is. */
export function followReader(): void {
  addEventListener('scroll', markContents, { passive: true });
  addEventListener('hashchange', openTarget);
  markContents();
  openTarget();
  const sidebar = document.querySelector<HTMLElement>('.sidebar');
  // A link to a part of this page would otherwise leave the menu open over it.
  addEventListener('hashchange', () => sidebar?.togglePopover(false));
  const here = sidebar?.querySelector<HTMLElement>('[aria-current]');
  if (sidebar && here && here.offsetTop > sidebar.clientHeight - 80)
    sidebar.scrollTop = here.offsetTop - innerHeight / 2;
}
