import { columnKey } from '../../base/text.ts';
import type { Column, Table } from '../../tables/table.ts';

/** A name as lower-case words between underscores, be it `avgLatency` or `Avg. latency (ms)`. */
export const wordsIn = (name: string): string => columnKey(name.replace(/(?<=[a-z])(?=[A-Z])|[^\p{L}\p{N}]+/gu, ' '));

const ROUND =
  /^(?:round|run|rep|repeat|repetition|replicate|trial|try|attempt|iter|iteration|fork)(?:_(?:id|no|nr|num|number|index|idx|\d))?$/;
const SERIAL = /^(?:|sample|seed|i|no|idx|index|seq|(?:request|req|trace|span|sample)(?:_id)?|uuid)$/;
const FAILURE =
  /^(?:err|error|(?:is_|has_)?failed|fail|failure|exception|timed_out|(?:err|error|failure|fail)_(?:msg|message|reason))$/;
const EXIT_CODE = /^(?:exit_?(?:code|status)|return_?code|rc)$/;

export const namesRounds = (name: string): boolean => ROUND.test(wordsIn(name));

/** Whether a name is that of a counter, of rounds or of rows. */
export const namesCounter = (name: string): boolean => namesRounds(name) || SERIAL.test(wordsIn(name));

/** The column that says which rows failed. A numeric `error` is a margin or a count, and `failed` may be one too. */
export const failureColumn = ({ columns }: Table): Column | undefined =>
  columns.find(({ name, kind, values }) => {
    if (EXIT_CODE.test(wordsIn(name))) return true;
    if (!FAILURE.test(wordsIn(name))) return false;
    const isFlag = !columns.some((other) => /^(?:sent|requests|total|completed)$/.test(wordsIn(other.name)));
    return kind !== 'number' || values.every((value) => !value || (value === 1 && isFlag));
  });
