import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, toCsv, writeFile } from '../support/files.js';
import { studyBody } from '../support/workload.js';

const ENVIRONMENT = join(CACHE, 'mkdocs');
const PROGRAM = join(ENVIRONMENT, 'bin/mkdocs');

const page = (study) => `# ${study.title}

${studyBody(study, {
  evidence: `## Evidence\n\n${study.figures.map(({ id, data }) => `{{ figure ${data} ${id} }}`).join('\n\n')}`,
  claim: ({ data }, text) => `{{ claim ${data} sharded baseline 1.5 ${text} }}`,
  ratio: ({ data }) => `{{ ratio ${data} sharded baseline }}`,
})}`;

function writeSite(folder, studies, features) {
  const theme = `theme: { name: material, font: false, features: [${features}] }`;
  writeFile(folder, 'mkdocs.yml', `site_name: Invented studies\n${theme}\nplugins: [search]\nhooks: [hooks.py]\n`);
  cpSync(new URL('mkdocs', import.meta.url), folder, { recursive: true });
  writeFile(folder, 'docs/index.md', '# Invented studies\n');
  for (const study of studies) {
    writeFile(folder, `docs/${study.topic}/${study.id}.md`, page(study));
    for (const { data, rows } of study.figures) writeFile(folder, `docs/data/${data}.csv`, toCsv(rows));
  }
}

export const mkdocs = {
  /** Returns what is installed. */
  install() {
    if (!existsSync(PROGRAM)) {
      const args = [
        'create',
        '-y',
        '-p',
        ENVIRONMENT,
        '--override-channels',
        '-c',
        'conda-forge',
        'mkdocs-material=9.7',
      ];
      execFileSync('micromamba', args, { stdio: 'inherit' });
    }
    return readdirSync(join(ENVIRONMENT, 'conda-meta')).flatMap(
      (file) => /^(mkdocs|mkdocs-material|python)-([\d.]+)-/.exec(file)?.slice(1).join(' ') ?? [],
    );
  },
  write: (folder, studies) => writeSite(folder, studies, []),
  command: [PROGRAM, 'build', '--strict'],
  leaves: ['site', '__pycache__'],
  pageOf: (study) => `site/${study.topic}/${study.id}/index.html`,
  searchIndex: 'site/search/search_index.json',
};

/** Material's advice for large sites: a page's navigation holds only the part that is open, as perfhub's does. */
export const mkdocsPruned = { ...mkdocs, write: (folder, studies) => writeSite(folder, studies, ['navigation.prune']) };
