import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, toCsv, writeFile } from '../support/files.js';
import { studyBody } from '../support/workload.js';

const INSTALLED = join(CACHE, 'starlight');
const dependencies = { '@astrojs/starlight': '0.37.7', astro: '5.18.2', 'chart.js': '4.6.3', papaparse: '5.7.2' };
const manifest = JSON.stringify({ private: true, type: 'module', dependencies });

const page = (study) => `---
title: "${study.title}"
---

${['Claim', 'Figure', 'Ratio'].map((name) => `import ${name} from '../../../components/${name}.astro';`).join('\n')}

${studyBody(study, {
  evidence: `## Evidence\n\n${study.figures.map(({ id, data }) => `### ${id}\n\n<Figure data="${data}" />`).join('\n\n')}`,
  claim: ({ data }, text) => `<Claim data="${data}" of="sharded" to="baseline" by="1.5">${text}</Claim>`,
  ratio: ({ data }) => `<Ratio data="${data}" of="sharded" to="baseline" />`,
})}`;

export const starlight = {
  /** Returns what is installed. */
  install() {
    if (!existsSync(join(INSTALLED, 'package-lock.json'))) {
      writeFile(INSTALLED, 'package.json', manifest);
      execFileSync('npm', ['install', '--ignore-scripts', '--prefix', INSTALLED], { stdio: 'inherit' });
    }
    return Object.entries(dependencies).map((entry) => entry.join(' '));
  },
  write(folder, studies) {
    cpSync(new URL('starlight', import.meta.url), folder, { recursive: true });
    // A copy, because Astro cannot compile components that lie behind a link.
    cpSync(INSTALLED, folder, { recursive: true, verbatimSymlinks: true });
    writeFile(folder, 'src/content/docs/index.md', '---\ntitle: Invented studies\n---\n');
    for (const study of studies) {
      writeFile(folder, `src/content/docs/${study.topic}/${study.id}.mdx`, page(study));
      for (const { data, rows } of study.figures) writeFile(folder, `public/data/${data}.csv`, toCsv(rows));
    }
  },
  command: [process.execPath, 'node_modules/astro/astro.js', 'build'],
  leaves: ['dist', '.astro', 'node_modules/.astro', 'node_modules/.vite'],
  pageOf: (study) => `dist/${study.topic}/${study.id}/index.html`,
  searchIndex: 'dist/pagefind/pagefind-entry.json',
};
