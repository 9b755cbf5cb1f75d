import { tempHub } from '../support/hub.ts';

export const TAG =
  '</script></title><x-bad onclick="a">&amp;_and_a_long_tail_that_has_no_space_in_it_and_is_wider_than_a_phone';
export const LABELS = [TAG, '__proto__', 'a/b?q#x', '..', 'C++', 'C#', '<!--perfhub-gap:0-->', '100%', 'x'.repeat(300)];
const text = JSON.stringify(TAG);
const cell = (label: string): string => `"${label.replaceAll('"', '""')}"`;
const prop = `{${text}}`;

const rows = (factor: number): string =>
  `scenario_id,name,time_ms\n${LABELS.map((label, index) => `${cell(label)},${cell(label)},${(index + 1) * factor}\n`).join('')}`;

/** A hub with markup in every text that an author or a data file can give, and an accent that is hard to read. */
export const hostileHub = (): string =>
  tempHub({
    'content/hub.yaml': `{ accent: yellow, title: ${text}, description: ${text}, disclaimer: ${text}, links: [{ label: ${text}, href: / }] }`,
    'data/odd & #1.yaml': `{ title: ${text}, description: ${text}, source: ${text}, license: ${text}, remeasure: ${text},
  published: b, columns: { time_ms: { label: ${text}, description: ${text} } } }`,
    'data/odd & #1/a.csv': rows(1),
    'data/odd & #1/b.csv': rows(2),
    'data/odd & #1/b.yaml': `{ host: ${text}, recipe: ${text}, commit: ${text}, notes: ${text} }`,
    'content/guides/C++ & co.md': `---\n{ title: ${text}, goal: ${text} }\n---\n`,
    'content/studies/50% off.mdx': `---
{ title: ${text}, question: ${text}, topic: ${text}, data: "odd & #1", fixed: ${text},
  figures: { ${text}: { title: ${text}, x: name, y: time_ms } } }
---

<Decision question=${prop} answer=${prop} status=${prop} id=${prop}>
  <Claim of=${prop} is="best" id="a b">${prop} wins</Claim>
</Decision>

<Callout title=${prop}>Text</Callout>
`,
  });
