import type { ComponentChildren } from 'preact';

const AFTER_SEPARATOR = /(?<=[^\s/_][/_]|\p{L}\.(?=\p{L})|::)(?=\S{2})/u;
const BEFORE_CAPITAL = /(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/u;
/** A shorter name stays on one line. */
const LONG_NAME = /(\S{20,})/;

const piecesOf = (name: string): string[] =>
  name.split(AFTER_SEPARATOR).flatMap((piece) => (LONG_NAME.test(piece) ? piece.split(BEFORE_CAPITAL) : piece));

/** A name that can wrap at its separators. */
export const withBreaks = (name: string): ComponentChildren =>
  piecesOf(name).map((piece, index) => (index > 0 ? [<wbr />, piece] : piece));

/** A text whose long names can, so that they neither break in mid-word nor push a table's values out of view. */
export const breakable = (text: string): ComponentChildren =>
  LONG_NAME.test(text) ? text.split(LONG_NAME).map((part, index) => (index % 2 ? withBreaks(part) : part)) : text;
