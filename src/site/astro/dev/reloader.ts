/** A page sends this to the dev server, with the version of the hub that it shows. */
export const SHOWN_EVENT = 'perfhub:shown';

// A page that is still loading misses the order to reload, so each says what it shows as soon as it can be told.
const announce = (version: string): string => `
import { createHotContext } from '/@vite/client';
const hot = createHotContext('/@perfhub');
hot.send('${SHOWN_EVENT}', ${JSON.stringify(version)});`;

// The browser would forget the position on a short page of errors, so it is kept here until the page is back.
const KEEP_POSITION = `
const key = 'perfhub-position ' + location.pathname;
const position = sessionStorage.getItem(key);
let isLeaving = false;
hot.on('vite:beforeFullReload', () => {
  isLeaving = true;
  sessionStorage.setItem(key, scrollY);
  history.scrollRestoration = 'manual';
});
if (history.scrollRestoration === 'manual' && position !== null) {
  const restore = () => scrollTo({ top: Number(position), behavior: 'instant' });
  restore();
  addEventListener('load', () => {
    restore();
    setTimeout(() => isLeaving || (history.scrollRestoration = 'auto'));
  });
}`;

/** The script that keeps an open page in step with the hub. */
export const reloader = (version: string, shows: 'page' | 'problems'): string =>
  `<script type="module">${announce(version)}${shows === 'page' ? KEEP_POSITION : ''}\n</script>`;
