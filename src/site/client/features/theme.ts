// The script in each page's head reads the same key.
const KEY = 'perfhub-theme';

export function enableThemeButton(): void {
  document.querySelector('.theme-button')?.addEventListener('click', () => {
    const { dataset } = document.documentElement;
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    const theme = (dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
    dataset.theme = theme;
    try {
      // Choosing the system's theme goes back to following it.
      if (theme === system) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, theme);
    } catch {
      // Without storage, the choice lasts for this page.
    }
  });
}
