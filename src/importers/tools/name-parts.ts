/**
 * Takes the parameters out of a name such as `Encode/hex/size=64/8`. A part that `named` matches gives a name and a
 * value, and a bare number is `arg`, `arg2` and so on. Any other part stays in the name.
 */
export function splitName(full: string, named: RegExp): { name: string; parameters: [string, string][] } {
  const [first = '', ...parts] = full.split('/');
  const kept = [first];
  const parameters: [string, string][] = [];
  let position = 0;
  for (const part of parts) {
    const [, name, value] = named.exec(part) ?? [];
    // `workers=1,jobs=4` is two parameters, and `list=a,b` is one.
    const several = part.split(',').map((piece) => named.exec(piece));
    if (several.every(Boolean))
      parameters.push(...several.map((pair): [string, string] => [pair?.[1] ?? '', pair?.[2] ?? '']));
    else if (name && value) parameters.push([name, value]);
    else if (/^-?\d+(?:\.\d+)?$/.test(part)) parameters.push([++position === 1 ? 'arg' : `arg${position}`, part]);
    else kept.push(part);
  }
  return { name: kept.join('/'), parameters };
}
