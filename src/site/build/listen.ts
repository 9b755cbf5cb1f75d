import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';

export interface ListenOptions {
  host: string;
  /** Without one, the first free port from 4321 up. */
  port?: number;
}

const FIRST_PORT = 4321;
const LAST_PORT = 4421;

/** Starts a server, and returns its port. A port that was asked for is never traded for another. */
export async function listen(server: Server, { host, port }: ListenOptions): Promise<number> {
  for (let tried = port ?? FIRST_PORT; ; tried++) {
    try {
      await once(server.listen(tried, host), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (thrown) {
      const isTaken = (thrown as NodeJS.ErrnoException).code === 'EADDRINUSE';
      if (!isTaken || port !== undefined || tried === LAST_PORT) throw thrown;
    }
  }
}
