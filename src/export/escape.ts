// Python-Markdown knows a backslash before only a few characters, and shows it before any other. So the others are
// written as character references, which it, GitHub and MDX all read.

const reference = (character: string): string => `&#${character.codePointAt(0)};`;

const AFTER_BACKSLASH = /[\\`*_{}[\]#.!+)-]/;
const NAMED = new Map([
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['&', '&amp;'],
]);

const asReference = (character: string): string => NAMED.get(character) ?? reference(character);
const readably = (character: string): string =>
  AFTER_BACKSLASH.test(character) ? `\\${character}` : asReference(character);

const ANYWHERE = [
  /[\\`*{}[\]#<>|$]/,
  /&(?! )/,
  // Inside a word it starts no emphasis.
  /(?<![A-Za-z\d])_|_(?![A-Za-z\d])/,
  // As in `~139k` it cannot end a strike-through.
  /(?<![ (*\n])~|~(?!\d)/,
  // A directive or a bare address, inside which a backslash would show.
  /:(?=[A-Za-z/:])|(?<=[wW]{3})\./,
  // An image; and Python-Markdown sees a link's definition even where the bracket is escaped.
  /!(?=\[)|(?<=\]):/,
];
// A list, a rule, an admonition, a definition, or MDX's `import` and `export`.
const AT_LINE_START = /(?<=\n)(?:[-+=:!?]|[ie](?=mport|xport))|(?<=\n\d+)[.)](?!\d)/;
const SPECIAL = new RegExp([...ANYWHERE, AT_LINE_START].map(({ source }) => source).join('|'), 'g');

/** The Markdown on either side of a text. */
interface Around {
  before: string;
  after: string;
}

function escapeWhere(
  pattern: RegExp,
  text: string,
  { before, after }: Around,
  escaped: (sign: string) => string,
): string {
  const line = text.replace(/[\r\n\t]+/g, ' ');
  const whole = `${before.slice(-1) || '\n'}${line}${after.slice(0, 1)}`;
  const special = new Set([...whole.matchAll(pattern)].map(({ index }) => index - 1));
  return line.replace(/[!-~]/g, (character, index) => (special.has(index) ? escaped(character) : character));
}

/** Text that stays text in Python-Markdown, GFM and MDX. */
export function escapeText(text: string, around: Around, isHeading = false): string {
  // MkDocs garbles a backslash on the way from a heading to its navigation.
  const escaped = isHeading ? asReference : readably;
  return escapeWhere(SPECIAL, text, around, escaped);
}

// GitHub's Markdown alone needs far less, and a README's source is read too.
const SPECIAL_IN_GFM = new RegExp(
  [
    /[`[\]<|]|\\(?![A-Za-z\d ])|&(?=#?\w+;)/,
    /(?<! )\*|\*(?! )/,
    /(?<![\p{L}\d])_|_(?![\p{L}\d])/u,
    /(?<![ (*\n>])~|~(?!\d)/,
    /:(?=\/\/)|(?<=[wW]{3})\.|!(?=\[)/,
    /(?<=\n)(?:[#>=]|[-+](?![\d.]))|(?<=\n\d+)[.)](?!\d)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** Text that stays text in GFM. No `<` is left, so it cannot hold a comment. */
export const escapeGfm = (text: string, around: Around): string =>
  escapeWhere(SPECIAL_IN_GFM, text, around, (character) =>
    '<&:'.includes(character) ? asReference(character) : `\\${character}`,
  );

/** The same for an image's description, where MDX and Python-Markdown read escapes in their own ways. */
export const escapeAttribute = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\\`*_{}[\]<>|$&"~]/g, reference);

/** An address between a link's brackets. */
export const escapeAddress = (url: string): string =>
  url.replace(/[\s()<>\\`*{}|"'$]/g, (character) =>
    /[()*']/.test(character) ? `%${character.charCodeAt(0).toString(16).toUpperCase()}` : encodeURIComponent(character),
  );
