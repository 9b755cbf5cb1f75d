import { type Command, InvalidArgumentError, Option } from 'commander';
import { printable } from '../base/diagnostics.ts';
import { painterFor, print } from './terminal.ts';

const LOOPBACK = '127.0.0.1';
const EVERYWHERE = '0.0.0.0';

function parsePort(typed: string): number {
  if (!/^\d+$/.test(typed) || Number(typed) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(typed);
}

/** Adds the options that `dev` and `preview` share. */
export const withListenOptions = (command: Command): Command =>
  command
    .option('--port <number>', 'the port; 0 takes any (default: the first free one from 4321)', parsePort)
    .addOption(
      new Option('--host [address]', 'the address to listen on; alone, every address')
        .default(LOOPBACK)
        .preset(EVERYWHERE)
        // Node takes an empty address, as from an unset shell variable, for every address.
        .argParser((typed) => typed || LOOPBACK),
    );

export function announce(what: string, host: string, port: number, base: string): void {
  const name = host === EVERYWHERE ? LOOPBACK : host.includes(':') ? `[${host}]` : host;
  const url = painterFor(process.stdout)('cyan', printable(`http://${name}:${port}${base}`));
  print(`Serving ${what} at ${url} ${host === EVERYWHERE ? 'and to the network ' : ''}(Ctrl-C stops)`);
}
