import { CommanderError } from 'commander';
import { Problem, printable } from '../base/diagnostics.ts';
import { Failure, UsageError } from '../base/failure.ts';
import { printProblems } from './problems.ts';
import { painterFor, printAside } from './terminal.ts';

type SystemError = NodeJS.ErrnoException & { address?: string; port?: number; hostname?: string };

function systemFailure({ code, path, address, port, hostname, syscall, message }: SystemError): Failure | null {
  if (syscall === undefined) return null;
  const subject = path ?? hostname ?? (port === undefined ? (address ?? 'the output') : `port ${port}`);
  switch (code) {
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return new Failure(`Permission to use ${subject} was denied.`, 'Change its permissions, or choose another.');
    case 'EADDRINUSE':
      return new Failure(`Port ${port} is in use.`, 'Stop what is using it, or choose another with --port.');
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return new Failure(`${hostname ?? address} is not an address of this machine.`, 'Correct or drop --host.');
    case 'ENOENT':
      return new Failure(`${subject} does not exist.`, 'Check the path.');
    case 'EISDIR':
      return new Failure(`${path ?? 'That'} is a folder, not a file.`, 'Name a file.');
    case 'ENOTDIR':
      return new UsageError(`A part of ${subject} is a file, not a folder.`, 'Check the path.');
    case 'ENOSPC':
    case 'EDQUOT':
      return new Failure(`There is no space left for ${subject}.`, 'Free some space, and try again.');
    default:
      return new Failure(`The system refused: ${message}`, 'Mend that, and try again.');
  }
}

/** Says in plain words why a command ended early, and returns its exit status. */
export function explain(thrown: unknown): number {
  // Commander has printed its own message.
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : 2;
  if (thrown instanceof Problem) {
    printProblems(thrown.diagnostics, '.');
    return 1;
  }
  const cause = thrown instanceof Error ? thrown : new Error(String(thrown));
  const failure =
    (cause instanceof Failure ? cause : systemFailure(cause)) ??
    new Failure(
      `perfhub failed unexpectedly: ${cause.message}`,
      'This is a bug in perfhub. Set PERFHUB_DEBUG=1 for the details to put in a report.',
    );
  const paint = painterFor(process.stderr);
  printAside(`${paint('red', 'error')}: ${printable(failure.message)}`);
  printAside(`  ${paint('cyan', 'fix')}: ${printable(failure.fix)}`);
  if (process.env.PERFHUB_DEBUG) printAside(cause.stack ?? '');
  return failure instanceof UsageError ? 2 : 1;
}
