import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { type RunOptions, startNode } from './cli.ts';

export interface RunningServer {
  /** The address that it printed. */
  url: string;
  /** All that it has printed so far. */
  output(): string;
  stop(): Promise<void>;
}

/** Starts a Node program that serves on loopback, and waits until it prints its address. */
export function startServer(args: string[], options?: RunOptions): Promise<RunningServer> {
  const child = startNode(args, options);
  const closed = once(child, 'close');
  let output = '';
  const stop = async (): Promise<void> => {
    child.kill('SIGINT');
    await closed;
  };
  return new Promise((resolve, reject) => {
    const listen = (text: Buffer): void => {
      output += stripVTControlCharacters(String(text));
      const url = /(http:\/\/127\.0\.0\.1:\d+[^\s"\\]*)[\s"\\]/.exec(output)?.[1];
      if (url) resolve({ url, output: () => output, stop });
    };
    child.stdout.on('data', listen);
    child.stderr.on('data', listen);
    closed.then(() => reject(new Error(`The server ended:\n${output}`)));
  });
}

export async function get(url: string | URL): Promise<{ status: number; text: string; type: string | null }> {
  const response = await fetch(url, { headers: { accept: 'text/html' } });
  return { status: response.status, text: await response.text(), type: response.headers.get('content-type') };
}
