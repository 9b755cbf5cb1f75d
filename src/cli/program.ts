import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { packageFile } from '../site/package-files.ts';
import { examples } from './options.ts';
import { noteShellFolder } from './terminal.ts';

interface CommandEntry {
  name: string;
  summary: string;
  /** Only the command that is called gets loaded. Its `define` adds the arguments, options, examples and action. */
  load(): Promise<{ define(command: Command): void }>;
}

const COMMANDS: CommandEntry[] = [
  { name: 'init', summary: 'write a starter hub', load: () => import('./commands/init.ts') },
  { name: 'check', summary: 'report every problem, without building', load: () => import('./commands/check.ts') },
  { name: 'build', summary: 'check the hub, then write its site', load: () => import('./commands/build.ts') },
  { name: 'export', summary: 'write the hub as Markdown, SVG and CSV', load: () => import('./commands/export.ts') },
  { name: 'sync', summary: 'keep the numbers in a README current', load: () => import('./commands/sync.ts') },
  { name: 'dev', summary: 'serve the hub, and reload it on every change', load: () => import('./commands/dev.ts') },
  { name: 'preview', summary: 'serve the last build', load: () => import('./commands/preview.ts') },
  { name: 'import', summary: "save a tool's output as a run", load: () => import('./commands/import.ts') },
  { name: 'run', summary: "measure a study's scenarios here, then compare", load: () => import('./commands/run.ts') },
  { name: 'compare', summary: 'judge the claims on another run', load: () => import('./commands/compare.ts') },
];

export async function runProgram(args: string[]): Promise<void> {
  noteShellFolder();
  const { version, description } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  const program = new Command('perfhub')
    .description(description)
    .version(version, '-v, --version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .helpCommand('help [command]', "show a command's options and examples")
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Run "perfhub --help" for the commands. Options go after the command.')
    .addHelpText('after', examples('perfhub init perf', 'perfhub dev --hub perf', 'perfhub build --help'))
    .addHelpText('afterAll', '\nExit status: 0 fine, 1 problems found, 2 called wrongly.');

  const called = args[0] === 'help' ? args[1] : args[0];
  for (const { name, summary, load } of COMMANDS) {
    const command = program
      .command(name)
      .summary(summary)
      .description(`${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`)
      .showHelpAfterError(`Run "perfhub ${name} --help" for its options, such as --hub for the hub's folder.`);
    if (name === called) (await load()).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}
