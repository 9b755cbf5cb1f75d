import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nearestWith } from '../../load/paths.ts';
import { shellWord } from '../../wording/study.ts';
import { shownPath } from '../terminal.ts';

/** The commands to try, as they must be typed from here. */
export function commandsToTry(root: string, commands: [command: string, purpose: string][]): string[] {
  const program = nearestWith(process.cwd(), 'node_modules/.bin/perfhub') ? 'npx --no-install perfhub' : 'perfhub';
  const hub = shownPath(root) === '.' ? '' : ` --hub ${shellWord(shownPath(root))}`;
  const width = Math.max(...commands.map(([command]) => command.length)) + hub.length;
  return commands.map(([command, purpose]) => `${program} ${(command + hub).padEnd(width)}  # ${purpose}`);
}

/** A .gitignore that was there already is left alone, even where it lets the built site in. */
export function ignoreAdvice(root: string): string[] {
  const path = join(root, '.gitignore');
  const ignoresSite = /^(?:\/|\*\*\/)?dist\/?\s*$/m.test(readFileSync(path, 'utf8'));
  return ignoresSite ? [] : [`Add /dist/ to ${shownPath(path)}: "perfhub build" writes the site there.`];
}
