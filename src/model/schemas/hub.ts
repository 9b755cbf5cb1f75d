import * as z from 'zod';
import { anyTexts, text } from './parts.ts';

const webAddress = z.url({ protocol: /^https?$/ });

const manualFolder = z.string().regex(/^(?!(?:content|data|public|node_modules)$)\w[\w.-]*$/i);

export const hubSchema = z.strictObject({
  title: text.default('Performance hub').describe('The name of the hub, in the header and in page titles.'),
  description: text.optional().describe('One sentence for the front page and for search engines.'),
  disclaimer: text.optional().describe('Shown on every study. Inline Markdown, so it can link to a method page.'),
  repository: webAddress
    .optional()
    .describe('The address of the source repository, such as https://github.com/acme/perf.'),
  editUrl: webAddress
    .optional()
    .describe("The address to which a page's path is added to edit it. Default: the repository's /edit/main/."),
  site: webAddress.optional().describe('The address at which the hub is published, such as https://acme.github.io.'),
  lang: z
    .string()
    .regex(/^[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]+)*$/)
    .default('en')
    .describe('The language of the prose, such as en or pt-BR.'),
  logo: text.optional().describe('An image in public/, such as logo.svg.'),
  accent: z
    .string()
    .regex(/^(?:#(?:[\da-f]{3}|[\da-f]{6})|[a-z]+|(?:rgb|hsl|oklch|oklab)\([\d\s.,%a-z-]+\))$/i)
    .optional()
    .describe('A CSS colour, in quotes since # starts a comment: "#0b6bcb".'),
  css: anyTexts.default([]).describe("Style sheets in public/, loaded after the hub's own: [brand.css]."),
  links: z
    .array(z.strictObject({ label: text, href: text }))
    .default([])
    .describe('Links in the header: [{ label: Docs, href: "https://example.com/" }].'),
  topics: z.array(text).default([]).describe("The order of the studies' topics. Others follow, by name."),
  manuals: z
    .array(manualFolder)
    .default([])
    .describe('The names of other folders beside content/ whose Markdown pages are published too: [docs].'),
  sync: anyTexts
    .optional()
    .describe('The Markdown files that `perfhub sync` keeps current, from the hub: [README.md].'),
  hostPaths: anyTexts
    .default([])
    .describe('Paths that belong to the site around the hub, such as /docs/. Links to them are left as they are.'),
});

export type HubConfig = z.output<typeof hubSchema>;
