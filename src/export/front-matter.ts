const NUMBER_PREFIX = /(?:^|\/)\d+[-_.]/;

/** MkDocs copies a title into its HTML as it is. An invisible word joiner keeps a tag or a reference from forming. */
const inert = (title: string): string => title.replace(/<(?=[a-z/!?])|&(?=[\w#])/gi, '$&\u2060');

/** What Docusaurus must be told to read a page as the other renderers do. GitHub shows it, so it is kept to the least. */
export function frontMatterOf(path: string, title: string, markdown: string): string {
  const keys = [
    // It takes a title from the heading's source, with the escapes.
    !markdown.startsWith(`# ${title}\n`) && `title: ${JSON.stringify(inert(title))}`,
    inert(title) !== title && `sidebar_label: ${JSON.stringify(title)}`,
    // It would give 4-threads and 8-threads the same id.
    NUMBER_PREFIX.test(path) && 'parse_number_prefixes: false',
    // In MDX, its check of links does not see an <a id>.
    markdown.includes('<a id="') && 'mdx: { format: md }',
  ].filter(Boolean);
  return keys.length > 0 ? `---\n${keys.join('\n')}\n---\n\n` : '';
}
