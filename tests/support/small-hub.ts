import { type Files, tempHub } from './hub.ts';

/** Invented data, in which `split_io` answers twice as many requests as `sync`. */
export const RESULTS = 'runtime,rate_qps\nsync,100\nsplit_io,200\n';

/** The same, with the two values swapped. */
export const SWAPPED = 'runtime,rate_qps\nsync,200\nsplit_io,100\n';

/** Its claim is on line 8. */
export const STUDY = `---
title: Runtimes
data: results
figures:
  rate: { x: runtime, y: rate_qps }
---

<Claim of="split_io" is="better" to="sync">split_io wins</Claim>: about <Ratio of="split_io" to="sync" />.
`;

export const SMALL_HUB: Files = {
  'data/results.csv': RESULTS,
  'content/studies/runtimes.mdx': STUDY,
  'content/guides/listeners.md': '---\ntitle: Listeners\n---\n\nSet `listeners.reuse_port` to share a socket.\n',
};

/** A temporary hub with one study and one guide, and `changes` written over it. */
export const smallHub = (changes: Files = {}): string => tempHub({ ...SMALL_HUB, ...changes });

/** A guide with a component, an image and an expression of its own. */
export const CODE_PAGE: Files = {
  'components/Badge.astro':
    '<style>.badge { color: rebeccapurple; }</style><mark class="badge">{Astro.props.label}: <slot /></mark>',
  'content/guides/rack.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8z"/></svg>',
  'content/guides/own.mdx': `---
title: Own code
---

import Badge from '../../components/Badge.astro';
import rack from './rack.svg?url&no-inline';

The gain is <Badge label={frontmatter.title.toUpperCase()}><Ratio figure="runtimes/rate" of="split_io" to="sync" /></Badge>.

<img src={rack} alt="A rack" />

A marmalade of \`import.meta.env.MODE\` stays text.
`,
};
