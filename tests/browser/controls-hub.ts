import { copyOfFixture } from '../support/hub.ts';

export const TYPED = '<img src=x onerror=alert(1)> & a|b';

const ODD = `# Odd text\n\nA zebra writes \`${TYPED}\` here.\n\n| Name | Size |\n|---|--:|\n| \`a\\|b\` <b>\\<c\\></b> max_size | 1 |\n`;
const SETTINGS = '# Settings\n\nAt first, nothing.\n\n## Limits\n\n| Key | Default |\n|---|---|\n| walrus | forty |\n';
const CODECS = Array.from({ length: 9 }, (_, level) => `quagga-${level},${level + 1}\n`).join('');

/** The showcase, with awkward text to copy and to find, and a study that shares a word with all its scenarios. */
export const controlsHub = (): string =>
  copyOfFixture('site/showcase', {
    'content/odd.md': ODD,
    'content/settings.md': SETTINGS,
    'data/quagga.csv': `scenario_id,time_ms\n${CODECS}`,
    'content/studies/codec.md':
      '---\n{ title: What the levels of Quagga cost, data: quagga, figures: { time: { x: scenario_id, y: time_ms } } }\n---\n',
  });
