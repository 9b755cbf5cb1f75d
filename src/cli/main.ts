import { explain } from './explain.ts';
import { runProgram } from './program.ts';

export function main(args: string[]): void {
  // A reader such as `head` may leave early. The work goes on, so that the exit status stays true.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (thrown: NodeJS.ErrnoException) => {
      if (thrown.code !== 'EPIPE') process.exit(explain(thrown));
    });
  }

  // The status is set and not forced with `exit`, which would cut piped output short.
  runProgram(args).catch((thrown: unknown) => {
    process.exitCode = explain(thrown);
  });
}
