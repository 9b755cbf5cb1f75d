import jsep from 'jsep';
import { suggest } from '../../../base/suggest.ts';
import { quote } from '../../../base/text.ts';
import { knownUnit } from '../../../base/units.ts';

const MAX_LENGTH = 500;
const MAX_DEPTH = 20;

const OPERATORS = ['+', '-', '*', '/', '^'] as const;
const FUNCTIONS = ['min', 'max', 'abs', 'sqrt', 'log'] as const;

/** The characters of a formula that a part of it takes up. */
export interface Span {
  start: number;
  end: number;
}

export type Term = Span &
  (
    | { kind: 'number'; value: number; unit: string | null }
    | { kind: 'column'; name: string }
    | { kind: 'negation'; operand: Term }
    | { kind: 'operation'; operator: (typeof OPERATORS)[number]; left: Term; right: Term }
    | { kind: 'call'; name: (typeof FUNCTIONS)[number]; operands: Term[] }
  );

/** A mistake at a character of a formula. Whoever knows the formula's line makes a diagnostic of it. */
export class Mistake extends Error {
  constructor(
    readonly index: number,
    message: string,
    readonly fix: string,
    readonly kind: 'syntax' | 'size' | 'cycle' | 'unit' | 'column' | 'conversion' = 'syntax',
  ) {
    super(message);
  }
}

const SYNTAX = 'Use columns, numbers, + - * / ^, brackets, min, max, abs, sqrt and log. Put an odd name in backticks.';
const NUMBER = /^((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)(?: ?([\p{L}%]*(?:\/s(?![\p{L}\d_]))?)(?![\p{L}\d_]))?/u;
const NAME = /^(?:`([^`]+)`|[\p{L}_][\p{L}\p{M}\d_]*)/u;

type Node = jsep.Expression;
type Token = Node & Span & { text: string; unit?: string; inner?: Node };

/** Reads what jsep does not: units, backticks, and where each token and bracket stands. */
function readToken(scope: jsep.HookScope): Node | undefined {
  const start = scope.index;
  const rest = scope.expr.slice(start);
  if (rest.startsWith('(')) {
    const inner = scope.gobbleGroup();
    if (!inner) throw new Mistake(start, 'these brackets are empty', 'Fill them in, or remove them.');
    return { type: 'Brackets', start, end: scope.index, inner };
  }
  const [number, name] = [NUMBER.exec(rest), NAME.exec(rest)];
  const match = number ?? name;
  if (!match && rest.startsWith('`'))
    throw new Mistake(start, 'this backtick is not closed', 'Put a backtick on each side of the name.');
  if (!match && rest !== '' && !/^[-+),]/.test(rest))
    throw new Mistake(start, `${quote(scope.char)} cannot stand here`, SYNTAX);
  if (!match) return undefined;
  scope.index += match[0].length;
  const token = { start, end: scope.index, text: match[1] ?? match[0] };
  if (number) return { ...token, type: 'Number', unit: number[2] };
  const read = scope.gobbleTokenProperty({ ...token, type: 'Name' });
  return read.type === 'Name' ? read : { ...read, start, end: scope.index };
}

jsep.addBinaryOp('^', 11, true);
jsep.hooks.add('gobble-token', function (environment) {
  const node = readToken(this);
  if (node) environment.node = node;
});

const isOneOf = <Option extends string>(options: readonly Option[], text: string): text is Option =>
  options.some((option) => option === text);

/** jsep binds a sign tighter than a power, and mathematics the other way round: -x^2 is -(x^2). */
function signOutside(node: jsep.BinaryExpression): Node {
  if (node.operator !== '^' || node.left.type !== 'UnaryExpression') return node;
  const sign = node.left as jsep.UnaryExpression;
  return { ...sign, argument: { ...node, left: sign.argument } };
}

function callOf(node: jsep.CallExpression & Span, operands: Term[]): Term {
  const { start, end } = node;
  const name = node.callee.type === 'Name' ? (node.callee as Token).text.toLowerCase() : null;
  if (name === null) throw new Mistake(start, 'this is no function', SYNTAX);
  if (!isOneOf(FUNCTIONS, name))
    throw new Mistake(start, `there is no function ${quote(name)}`, suggest(name, FUNCTIONS, 'functions'));
  const takesMany = name === 'min' || name === 'max';
  if (takesMany ? operands.length < 2 : operands.length !== 1) {
    const fix = `Write ${name}(${takesMany ? 'a, b' : 'a'}). A formula sees one row at a time.`;
    throw new Mistake(start, `${name} takes ${takesMany ? 'two values or more' : 'one value'}`, fix);
  }
  return { kind: 'call', name, operands, start, end };
}

function termOf(parsed: Node, text: string, depth: number): Term {
  const node = parsed.type === 'BinaryExpression' ? signOutside(parsed as jsep.BinaryExpression) : parsed;
  const { start = 0, end, text: token, unit, inner } = node as Token;
  if (depth > MAX_DEPTH) {
    const fix = 'Give a part of it a column of its own.';
    throw new Mistake(start, `it is nested more than ${MAX_DEPTH} deep`, fix, 'size');
  }
  const nested = (child: Node): Term => termOf(child, text, depth + 1);
  switch (node.type) {
    case 'Name':
      return { kind: 'column', name: token, start, end };
    case 'Number':
      if (unit && !knownUnit(unit)) {
        const fix = 'Use a unit such as ms, MiB or %. To multiply write *, and put an odd name in backticks.';
        throw new Mistake(end - unit.length, `${quote(unit)} is no unit`, fix);
      }
      if (!Number.isFinite(Number(token))) throw new Mistake(start, 'this number is too large', 'Correct it.');
      return { kind: 'number', value: Number(token), unit: unit || null, start, end };
    case 'Brackets':
      return { ...nested(inner as Node), start, end };
    case 'UnaryExpression': {
      const operand = nested(node.argument as Node);
      if (node.operator === '+') return operand;
      return { kind: 'negation', operand, start: text.lastIndexOf('-', operand.start - 1), end: operand.end };
    }
    case 'BinaryExpression': {
      const { operator, ...sides } = node as jsep.BinaryExpression;
      const [left, right] = [termOf(sides.left, text, depth), termOf(sides.right, text, depth)];
      if (isOneOf(OPERATORS, operator))
        return { kind: 'operation', operator, left, right, start: left.start, end: right.end };
      const fix = operator === '**' ? 'Write a power with ^.' : SYNTAX;
      throw new Mistake(text.indexOf(operator, left.end), `there is no operator ${quote(operator)}`, fix);
    }
    case 'CallExpression':
      return callOf(node as jsep.CallExpression & Span, (node.arguments as Node[]).map(nested));
    case 'Compound':
    case 'SequenceExpression': {
      const [first] = (node.body ?? node.expressions) as Node[];
      if (!first) throw new Mistake(0, 'it is empty', 'Write one, such as bytes / time_s.');
      const fix = 'Put an operator between the two, or a name with spaces in backticks: `Total time`.';
      throw new Mistake(nested(first).end, 'an operator is missing', fix);
    }
    default:
      throw new Mistake(node.type === 'MemberExpression' ? start : text.indexOf('?'), 'this is no arithmetic', SYNTAX);
  }
}

/** Reads a formula into a tree, or throws a Mistake. Nothing in it is ever executed. */
export function parseFormula(text: string): Term {
  if (text.length > MAX_LENGTH) {
    const fix = 'Give a part of it a column of its own.';
    throw new Mistake(MAX_LENGTH, `it is longer than ${MAX_LENGTH} characters`, fix, 'size');
  }
  try {
    return termOf(jsep(text), text, 0);
  } catch (thrown) {
    const { index, description } = thrown as { index: number; description?: string };
    if (description === undefined) throw thrown;
    if (/^(?:Unclosed \(|Expected \))/.test(description))
      throw new Mistake(index, 'a bracket is not closed', 'Add the closing bracket.');
    if (/^Expected expression|^missing/.test(description))
      throw new Mistake(index, 'a value is missing', 'Put a column or a number after the operator.');
    throw new Mistake(index, `${index < text.length ? quote(text.charAt(index)) : 'its end'} is unexpected`, SYNTAX);
  }
}

/** A term, then every term inside it. */
export function termsIn(term: Term): Term[] {
  if (term.kind === 'negation') return [term, ...termsIn(term.operand)];
  if (term.kind === 'operation') return [term, ...termsIn(term.left), ...termsIn(term.right)];
  return term.kind === 'call' ? [term, ...term.operands.flatMap(termsIn)] : [term];
}
