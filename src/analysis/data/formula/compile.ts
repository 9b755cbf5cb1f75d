import { quote } from '../../../base/text.ts';
import { type Dimension, describeDimension, inBaseUnits, isSameDimension, PLAIN, product } from './dimension.ts';
import { Mistake, type Term, termsIn } from './parse.ts';

/** A quantity for each row, in base units; NaN where there is none. */
export interface Quantity {
  dimension: Dimension;
  at(row: number): number;
}

/** Values in `unit`, as a quantity. */
export function quantityOf(unit: string | null, at: Quantity['at']): Quantity {
  const { dimension, size, sizeOfBase } = inBaseUnits(unit);
  return { dimension, at: size === sizeOfBase ? at : (row) => (at(row) * size) / sizeOfBase };
}

const PERCENT = inBaseUnits('%').dimension;

const ARITHMETIC = {
  '+': (a: number, b: number) => a + b,
  '-': (a: number, b: number) => a - b,
  '*': (a: number, b: number) => a * b,
  '/': (a: number, b: number) => a / b,
  // In JavaScript, NaN to the power of 0 is 1.
  '^': (a: number, b: number) => (Number.isNaN(a) ? a : a ** b),
  min: Math.min,
  max: Math.max,
};

/** An infinity must end here, or 1 / (1 / 0) would come out as a measured 0. */
const finite = (value: number): number => (Number.isFinite(value) ? value : Number.NaN);

const isConstant = (term: Term): boolean => termsIn(term).every(({ kind }) => kind !== 'column');

const combined = (how: keyof typeof ARITHMETIC, a: Quantity, b: Quantity, dimension: Dimension): Quantity => {
  const apply = ARITHMETIC[how];
  return { dimension, at: (row) => finite(apply(a.at(row), b.at(row))) };
};

/** Turns a formula's tree into a function of the row. Throws a Mistake where its units do not go together. */
export function compileFormula(root: Term, text: string, column: (name: string) => Quantity): Quantity {
  const source = ({ start, end }: Term): string => quote(text.slice(start, end));

  /** Adds, subtracts or chooses among terms, which must all be in one kind of unit. */
  function alike(how: '+' | '-' | 'min' | 'max', terms: Term[]): Quantity {
    const parts = terms.map((term) => ({ term, ...compile(term) }));
    const lead = parts.find(({ dimension }) => dimension.size > 0);
    for (const { term, dimension, at } of parts) {
      if (!lead || isSameDimension(dimension, lead.dimension)) continue;
      // Zero is the same in every unit, and `100 - hit_pct` can mean only one thing.
      const isBare = dimension.size === 0 && isConstant(term);
      if (isBare && (at(0) === 0 || isSameDimension(lead.dimension, PERCENT))) continue;
      const message = `${source(lead.term)} ${describeDimension(lead.dimension)} and ${source(term)} ${describeDimension(dimension)}, so they cannot be ${{ '+': 'added', '-': 'subtracted', min: 'compared', max: 'compared' }[how]}`;
      const fix = isBare
        ? 'Give the number its unit, as in 10ms or 4KiB.'
        : 'Use quantities of one kind. If a column lacks its unit, declare it under "columns".';
      throw new Mistake(term.start, message, fix, 'unit');
    }
    return parts.reduce<Quantity | null>(
      (a, b) => (a ? combined(how, a, b, lead?.dimension ?? PLAIN) : b),
      null,
    ) as Quantity;
  }

  function operation({ operator, left, right }: Extract<Term, { kind: 'operation' }>): Quantity {
    if (operator === '+' || operator === '-') return alike(operator, [left, right]);
    const [a, b] = [compile(left), compile(right)];
    if (operator !== '^') {
      const undoesPercent = operator === '/' && a.dimension.get('%') === 1 && isConstant(right) && b.at(0) === 100;
      return combined(
        operator,
        a,
        b,
        product(a.dimension, undoesPercent ? PERCENT : b.dimension, operator === '*' ? 1 : -1),
      );
    }
    if (b.dimension.size > 0 || (a.dimension.size > 0 && !isConstant(right))) {
      const fix = 'Write a number there, or divide by a unit first, as in (time / 1ms).';
      throw new Mistake(right.start, `${source(left)} to the power of ${source(right)} has no one unit`, fix, 'unit');
    }
    return combined('^', a, b, a.dimension.size > 0 ? product(PLAIN, a.dimension, b.at(0)) : PLAIN);
  }

  function compile(term: Term): Quantity {
    switch (term.kind) {
      case 'number':
        return quantityOf(term.unit, () => term.value);
      case 'column':
        return column(term.name);
      case 'negation': {
        const { dimension, at } = compile(term.operand);
        return { dimension, at: (row) => -at(row) };
      }
      case 'operation':
        return operation(term);
      case 'call': {
        if (term.name === 'min' || term.name === 'max') return alike(term.name, term.operands);
        const { dimension, at } = compile(term.operands[0] as Term);
        const apply = Math[term.name];
        const power = { abs: 1, sqrt: 0.5, log: 0 }[term.name];
        return { dimension: product(PLAIN, dimension, power), at: (row) => finite(apply(at(row))) };
      }
    }
  }

  return compile(root);
}
