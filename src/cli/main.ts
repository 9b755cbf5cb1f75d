import { explain } from './explain.ts';
import { runProgram } from './program.ts';

// A reader such as `head` may leave early. The work goes on, so that the exit status stays true.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (thrown: NodeJS.ErrnoException) => {
    if (thrown.code !== 'EPIPE') process.exit(explain(thrown));
  });
}

// The status is set and not forced with `exit`, which would cut piped output short.
runProgram(process.argv.slice(2)).catch((thrown: unknown) => {
  process.exitCode = explain(thrown);
});
