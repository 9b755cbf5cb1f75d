export interface Theme {
  text: string;
  muted: string;
  grid: string;
  surface: string;
  palette: string[];
}

/**
 * The hues follow Okabe and Ito's set for colour-blind readers, with lightness moved until each tone has a contrast
 * of 3:1 against its surface. `chart.css` repeats them as `--ph-tone-0` and up.
 */
export const PALETTE = {
  light: ['#1668b8', '#dd6b0d', '#129c84', '#8f2d6b', '#7a5c00', '#8a85e8', '#3b2a8c', '#3d444d'],
  dark: ['#56a4f0', '#f28e38', '#4fd6b8', '#d6669e', '#f0e060', '#c9c4ff', '#8568f0', '#8b949e'],
};

/** For drawings that stand outside a page, and so cannot take its colours. */
export const THEMES: Record<'light' | 'dark', Theme> = {
  light: { text: '#1c2128', muted: '#57606a', grid: '#dfe3e8', surface: '#ffffff', palette: PALETTE.light },
  dark: { text: '#e6edf3', muted: '#a0aab6', grid: '#343b45', surface: '#161b22', palette: PALETTE.dark },
};
