import { quote, shorten } from '../base/text.ts';

/** Where JSON goes wrong. `cause` ends a sentence that starts "The report". */
export interface JsonFault {
  line: number;
  cause: string;
}

export const CUT_SHORT = 'is cut short here';
export const INVALID = 'is not valid JSON';

/** Names the word at `at`, which is no token. */
export function unreadable(text: string, at: number): string {
  const before = /[^\s,:[{]*$/.exec(text.slice(Math.max(0, at - 40), at))?.[0];
  const after = /^ *[^\s,\]}]*/.exec(text.slice(at, at + 40))?.[0];
  return `has ${quote(`${before}${after}`.trim())} here, which is not JSON`;
}

type Expected = 'value' | 'key' | 'colon' | 'comma';

/** The first token that cannot follow the ones before it. `lineEnds` counts the tokens up to the end of each line. */
export function syntaxFault(tokens: readonly string[], lineEnds: readonly number[], line: number): JsonFault | null {
  const fault = (index: number, cause: string): JsonFault => ({
    line: line + lineEnds.filter((count) => count <= index).length,
    cause,
  });
  const closers: string[] = [];
  let expected: Expected = 'value';
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1] ?? '';
    const isValue = !',:]}'.includes(token);
    if (token === closers.at(-1) && (expected === 'comma' || '[{'.includes(previous))) {
      closers.pop();
      expected = 'comma';
    } else if (expected === 'comma' && token === ',') expected = closers.at(-1) === '}' ? 'key' : 'value';
    else if (expected === 'key' && token.startsWith('"')) expected = 'colon';
    else if (expected === 'colon' && token === ':') expected = 'value';
    else if (expected === 'value' && isValue) {
      if ('[{'.includes(token)) closers.push(token === '[' ? ']' : '}');
      expected = token === '{' ? 'key' : token === '[' ? 'value' : 'comma';
    } else if (expected === 'comma' && isValue) return fault(index - 1, `lacks a comma after ${shorten(previous, 40)}`);
    else if (previous === ',' && !isValue) return fault(index - 1, 'has a comma too many here');
    else return fault(index, `has ${shorten(token, 40)} here, where a ${expected} belongs`);
  }
  return null;
}
