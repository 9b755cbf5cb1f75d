import { isMap, isScalar, isSeq, LineCounter, parseDocument, type Scalar, type YAMLError } from 'yaml';
import { error, type Place, Problem } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { type KeyPath, pathKey, type Source } from '../model/source.ts';

const MAX_DEPTH = 50;
const MAX_ALIASES = 1000;

export interface Yaml {
  value: Record<string, unknown>;
  source: Source;
}

const QUOTE_IT = 'If the value holds ": " or starts with one of ` * & ! % @ [ {, put it in quotes.';
const FIXES: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  MISSING_CHAR: 'Close the quote or the bracket, and separate the items of a [list] or a {mapping} with commas.',
  BAD_INDENT: 'Line up the keys of one level, and close each [ and {.',
  MULTIPLE_DOCS: 'Keep one document in the file: remove the second --- line and what follows it.',
};

const tooComplex = (place: Place): Problem =>
  new Problem(
    error(
      'yaml-too-complex',
      place,
      `This YAML nests deeper than ${MAX_DEPTH} levels, or its aliases expand more than ${MAX_ALIASES} times.`,
      'Write the values out plainly.',
    ),
  );

/** A label stays as typed: `1.10`, `007` and `null` are not 1.1, 7 and nothing. */
function keepAsTyped(scalar: Scalar): void {
  const { value, source } = scalar;
  if (typeof value === 'string') scalar.value = value.normalize('NFC');
  else if (source && typeof value !== 'symbol' && (value === null || String(value) !== source)) scalar.value = source;
}

/** Parses a YAML mapping that starts on line `firstLine` of `file`. Throws a Problem if it is none. */
export function parseYaml(text: string, file: string, firstLine = 1): Yaml {
  const start = { file, line: firstLine };
  // The parser recurses, so refuse a run of brackets before it sees one.
  if (/(?:[[{]\s*|- ){200}/.test(text)) throw tooComplex(start);
  const lineCounter = new LineCounter();
  const placeAt = (offset: number): Place => ({ file, line: lineCounter.linePos(offset).line + firstLine - 1 });
  // Text pasted from a web page has no-break spaces where YAML needs plain ones.
  const plain = text.replace(/^[ \u00a0]+|[:,-]\u00a0/gm, (spaces) => spaces.replaceAll('\u00a0', ' '));
  // A closing --- as in front matter starts a second document, but an empty one.
  const document = parseDocument(plain.replace(/\n---\s*$/, '\n'), {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
    // Silence would also drop a second document unsaid.
    logLevel: 'error',
  });

  // Later errors mostly follow from the first.
  const [mistake] = document.errors;
  if (mistake?.code === 'RESOURCE_EXHAUSTION') throw tooComplex(start);
  if (mistake) {
    const place = placeAt(Math.min(mistake.pos[0], text.trimEnd().length));
    throw new Problem(
      error('yaml-syntax', place, `This is not valid YAML: ${mistake.message}.`, FIXES[mistake.code] ?? QUOTE_IT),
    );
  }
  const source: Source = { lines: new Map(), ...start };
  if (document.contents === null || (isScalar(document.contents) && !document.contents.source))
    return { value: {}, source };
  if (!isMap(document.contents)) {
    const place = placeAt(document.contents.range[0]);
    throw new Problem(
      error(
        'yaml-syntax',
        place,
        'This should be keys with values.',
        'Write each as `key: value`, with a space after the colon.',
      ),
    );
  }
  // A top-level key with nothing after it is as good as absent, unless a # swallowed its value.
  document.contents.items = document.contents.items.filter(
    ({ value }) => !(isScalar(value) && value.value === null && !value.source && !/^\S/.test(value.comment ?? '')),
  );

  const walk = (node: unknown, path: KeyPath): void => {
    if (path.length > MAX_DEPTH) throw tooComplex(start);
    if (isScalar(node)) keepAsTyped(node);
    if (isSeq(node)) {
      for (const [index, item] of node.items.entries()) {
        source.lines.set(pathKey([...path, index]), placeAt((item as Scalar).range?.[0] ?? 0).line);
        walk(item, [...path, index]);
      }
    }
    if (!isMap(node)) return;
    for (const { key, value } of node.items) {
      if (!isScalar(key)) {
        const place = placeAt((key as Scalar | null)?.range?.[0] ?? 0);
        throw new Problem(error('yaml-syntax', place, 'A key here is not a plain name.', QUOTE_IT));
      }
      keepAsTyped(key);
      const inner = [...path, String(key.value)];
      const place = placeAt(key.range?.[0] ?? 0);
      const earlier = source.lines.get(pathKey(inner));
      if (earlier !== undefined) {
        const message = `The key ${quote(String(key.value))} is already set on line ${earlier}.`;
        throw new Problem(error('yaml-syntax', place, message, 'Keep one of the two.'));
      }
      source.lines.set(pathKey(inner), place.line);
      walk(value, inner);
    }
  };
  walk(document.contents, []);

  try {
    return { value: document.toJS({ maxAliasCount: MAX_ALIASES }), source };
  } catch (cause) {
    const { message } = cause as Error;
    if (!/unresolved alias|merge/i.test(message)) throw tooComplex(start);
    const alias = text.indexOf(`*${message.split(': ').at(-1)}`);
    throw new Problem(
      error('yaml-syntax', placeAt(Math.max(alias, 0)), `This is not valid YAML: ${message}.`, QUOTE_IT),
    );
  }
}
