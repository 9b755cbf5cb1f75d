import { useEffect, useState } from 'preact/hooks';
import { PALETTE, type Theme } from '../../../charts/palette.ts';

/** The page's colours as they are now, with whatever a hub's own style sheets have changed. */
function pageTheme(): Theme {
  const probe = document.body.appendChild(document.createElement('span'));
  const colour = (token: string): string => {
    probe.style.color = `var(--ph-${token})`;
    return getComputedStyle(probe).color;
  };
  // Forced colours would make the whole palette the same.
  probe.style.setProperty('forced-color-adjust', 'none');
  const theme = {
    text: colour('text'),
    muted: colour('muted'),
    grid: colour('border'),
    surface: colour('surface'),
    accent: colour('accent'),
    grey: colour('chart-grey'),
    better: colour('good'),
    worse: colour('chart-worse'),
    palette: PALETTE.light.map((_, index) => colour(`tone-${index}`)),
  };
  probe.remove();
  return theme;
}

/** Follows both the theme button and the system. */
export function useTheme(): Theme {
  const [theme, setTheme] = useState(pageTheme);
  useEffect(() => {
    const update = (): void => setTheme(pageTheme());
    const button = new MutationObserver(update);
    const system = matchMedia('(prefers-color-scheme: dark)');
    button.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    system.addEventListener('change', update);
    return () => {
      button.disconnect();
      system.removeEventListener('change', update);
    };
  }, []);
  return theme;
}
