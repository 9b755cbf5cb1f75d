import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { perfhubCommand, REPOSITORY, toCsv, writeFile } from '../support/files.js';
import { studyBody } from '../support/workload.js';

const page = (study, x) => `---
title: "${study.title}"
topic: ${study.topic}
defaults:
  x: ${x}
  y: throughput_qps
  columns: [${[x, ...Object.keys(study.figures[0].rows[0]).slice(1)].join(', ')}]
figures:
${study.figures.map(({ id, data }) => `  ${id}: { title: ${id}, data: ${data} }`).join('\n')}
---

${studyBody(study, {
  evidence: '<Evidence />',
  claim: ({ id }, text) => `<Claim figure="${id}" of="sharded" is="better" to="baseline" by="1.5x">${text}</Claim>`,
  ratio: ({ id }) => `<Ratio figure="${id}" of="sharded" to="baseline" />`,
})}`;

/** With `scenario_id` as the name of the first column, perfhub also writes a page for every row. */
function writeHub(folder, studies, firstColumn) {
  writeFile(folder, 'content/hub.yaml', 'title: Invented studies\n');
  for (const study of studies) {
    writeFile(folder, `content/studies/${study.id}.mdx`, page(study, firstColumn));
    for (const { data, rows } of study.figures)
      writeFile(folder, `data/${data}.csv`, toCsv(rows).replace('variant', firstColumn));
  }
}

export const perfhub = {
  write: (folder, studies) => writeHub(folder, studies, 'variant'),
  command: perfhubCommand('build'),
  leaves: ['dist'],
  pageOf: (study) => `dist/studies/${study.id}/index.html`,
  searchIndex: 'dist/pagefind/pagefind-entry.json',
};

export const perfhubScenarios = { ...perfhub, write: (folder, studies) => writeHub(folder, studies, 'scenario_id') };

export const perfhubAstro = {
  ...perfhub,
  write(folder, studies) {
    perfhub.write(folder, studies);
    writeFile(folder, 'package.json', '{ "type": "module" }\n');
    writeFile(
      folder,
      'astro.config.mjs',
      "import perfhub from 'perfhub';\nexport default { integrations: [perfhub()] };\n",
    );
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(REPOSITORY, join(folder, 'node_modules/perfhub'));
    symlinkSync(join(REPOSITORY, 'node_modules/astro'), join(folder, 'node_modules/astro'));
  },
  command: [process.execPath, 'node_modules/astro/astro.js', 'build'],
  leaves: ['dist', '.astro', 'node_modules/.astro', 'node_modules/.vite'],
};

/** Two edits a round to one study of a hub: its prose, then a number in its data. */
export const editsOf = (folder, study, rounds) =>
  Array.from({ length: rounds }, (_, round) => [
    {
      task: 'edit page',
      file: join(folder, `content/studies/${study.id}.mdx`),
      change: (text) => `${text}\nEdited in round ${round}.\n`,
      shows: `Edited in round ${round}.`,
    },
    {
      task: 'edit CSV',
      file: join(folder, `data/${study.figures[0].data}.csv`),
      change: (text) => text.replace(/\d+\n$/, `${987_000 + round}\n`),
      shows: `>${987_000 + round}<`,
    },
  ]).flat();
