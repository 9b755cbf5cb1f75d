import type { Expression, Pattern, Program } from 'estree';
import type { Root } from 'mdast';

/** The only expression in a pair of braces; null if there is none, as with a comment. */
export function expressionIn(program: Program | null | undefined): Expression | null {
  const statement = program?.body[0];
  return statement?.type === 'ExpressionStatement' ? statement.expression : null;
}

/** The value of a literal such as `4`, `-1`, `"a"` or `true`, read without running it. Numbers stay as typed. */
export function literalOf(expression: Expression): string | boolean | undefined {
  if (expression.type === 'TemplateLiteral' && expression.expressions.length === 0) {
    return expression.quasis[0]?.value.cooked ?? undefined;
  }
  if (expression.type === 'UnaryExpression' && expression.operator === '-' && expression.argument.type === 'Literal') {
    return typeof expression.argument.value === 'number' ? `-${expression.argument.raw}` : undefined;
  }
  if (expression.type !== 'Literal') return undefined;
  if (typeof expression.value === 'number') return expression.raw;
  return typeof expression.value === 'string' || typeof expression.value === 'boolean' ? expression.value : undefined;
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((property) =>
        namesIn(property.type === 'Property' ? property.value : property),
      );
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    default:
      return [];
  }
}

/** The names that a page imports or exports. */
export function ownNames(tree: Root): Set<string> {
  const statements = tree.children.flatMap((node) => (node.type === 'mdxjsEsm' ? (node.data?.estree?.body ?? []) : []));
  return new Set(
    statements.flatMap((statement) => {
      if (statement.type === 'ImportDeclaration') return statement.specifiers.map(({ local }) => local.name);
      const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : null;
      if (declaration?.type === 'VariableDeclaration') return declaration.declarations.flatMap(({ id }) => namesIn(id));
      return declaration ? namesIn(declaration.id) : [];
    }),
  );
}
