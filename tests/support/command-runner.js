// Runs programs again and again in one process, since starting Node and loading modules is most of the cost of a
// call. A call ends when the process would: once nothing is left to wait for.
import { pathToFileURL } from 'node:url';

const home = process.cwd();
const environment = { ...process.env };
let calls = 0;

process.on('message', ({ entry, args, cwd, endMark }) => {
  process.channel.unref();
  process.once('beforeExit', () => {
    process.channel.ref();
    process.chdir(home);
    // Astro and Vite set variables.
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, environment);
    for (const stream of [process.stdout, process.stderr]) {
      stream.removeAllListeners('error').write(`${endMark}${process.exitCode ?? 0}\n`);
    }
    process.exitCode = 0;
  });
  process.chdir(cwd);
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...args);
  // Only the entry is evaluated afresh. What it imports stays loaded.
  import(`${pathToFileURL(entry)}?call=${calls++}`);
});
