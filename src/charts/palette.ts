export interface Theme {
  text: string;
  muted: string;
  grid: string;
  surface: string;
  /** For what is highlighted, and for the rest. */
  accent: string;
  grey: string;
  better: string;
  worse: string;
  palette: string[];
}

/**
 * The hues follow Okabe and Ito's set for colour-blind readers, with lightness moved until each colour has a contrast
 * of 3:1 against its surface. `chart.css` repeats them as `--ph-tone-0` and up.
 */
export const PALETTE = {
  light: ['#1668b8', '#dd6b0d', '#0ca17b', '#871062', '#6a4b00', '#8f7ff0', '#171c84', '#1e1b1a'],
  dark: ['#56a4f0', '#f28e38', '#5cdfb1', '#ba518b', '#ffe654', '#bfb7e4', '#6954e0', '#e8ffff'],
};

/** For drawings that stand outside a page, and so cannot take its colours. */
export const THEMES: Record<'light' | 'dark', Theme> = {
  light: {
    text: '#1c2128',
    muted: '#57606a',
    grid: '#dfe3e8',
    surface: '#ffffff',
    accent: '#2a52c4',
    grey: '#8b939e',
    better: '#146c3a',
    worse: '#a8400a',
    palette: PALETTE.light,
  },
  dark: {
    text: '#e6edf3',
    muted: '#a0aab6',
    grid: '#343b45',
    surface: '#161b22',
    accent: '#9db8ff',
    grey: '#667080',
    better: '#6fd29a',
    worse: '#ffb27a',
    palette: PALETTE.dark,
  },
};
