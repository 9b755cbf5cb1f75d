import type { Code } from 'mdast';
import type { HighlighterCore } from 'shiki/core';

export interface Token {
  text: string;
  /** A CSS colour for both themes; null for the text's own. */
  colour: string | null;
}

// Both meet WCAG AA on the background of a code block, comments included.
const THEMES = { light: 'github-light-high-contrast', dark: 'github-dark-default' } as const;
const PLAIN = new Set(['', 'text', 'txt', 'plain', 'plaintext']);

let highlighter: Promise<HighlighterCore> | undefined;

async function startHighlighter(): Promise<HighlighterCore> {
  const [{ createHighlighterCore }, { createOnigurumaEngine }, { bundledThemes }] = await Promise.all([
    import('shiki/core'),
    import('shiki/engine/oniguruma'),
    import('shiki/themes'),
  ]);
  return createHighlighterCore({
    engine: createOnigurumaEngine(import('shiki/wasm')),
    themes: [bundledThemes[THEMES.light], bundledThemes[THEMES.dark]],
  });
}

/** The tokens of a code block, or null if its language is unknown. Shiki and each grammar load on first use. */
export async function highlight({ lang, value }: Code): Promise<Token[] | null> {
  const language = /^[\w#+.-]*/.exec(lang ?? '')?.[0].toLowerCase() ?? '';
  if (PLAIN.has(language)) return null;
  const { bundledLanguages } = await import('shiki/langs');
  if (!Object.hasOwn(bundledLanguages, language)) return null;
  highlighter ??= startHighlighter();
  const shiki = await highlighter;
  if (!shiki.getLoadedLanguages().includes(language))
    await shiki.loadLanguage(bundledLanguages[language as keyof typeof bundledLanguages]);

  const plain = shiki.getTheme(THEMES.light).fg.toLowerCase();
  // With a time limit, a busy machine would build other bytes. The limit on length bounds the work instead.
  const limits = { tokenizeTimeLimit: 0, tokenizeMaxLineLength: 2000 };
  const lines = shiki.codeToTokensWithThemes(value, { lang: language, themes: THEMES, ...limits });
  return lines.flatMap((line, index) => [
    ...(index > 0 ? [{ text: '\n', colour: null }] : []),
    ...line.map(({ content, variants }) => {
      const [light, dark] = [variants.light?.color?.toLowerCase(), variants.dark?.color?.toLowerCase()];
      return { text: content, colour: light && dark && light !== plain ? `light-dark(${light},${dark})` : null };
    }),
  ]);
}
