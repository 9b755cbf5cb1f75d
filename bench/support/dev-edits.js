import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { perfhubCommand } from './files.js';
import { start } from './measure.js';

const PATIENCE_MS = 60_000;

async function until(isDone, server) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await isDone())) {
    if (server.child.exitCode !== null || performance.now() > deadline)
      throw new Error(`perfhub dev did not show the page:\n${server.output()}`);
    await setTimeout(10);
  }
}

/**
 * Serves a hub and makes one edit after another. For each, it yields the time from saving the file until the page at
 * `route` shows the change.
 */
export async function* timeEdits(hub, route, edits) {
  const server = start(perfhubCommand('dev'), hub);
  try {
    const address = () => /http:\/\/[^/\s]+\//.exec(server.output())?.[0];
    await until(address, server);
    const page = async () => (await fetch(address() + route)).text();
    await page();
    // Until the watcher has listed every file, it misses changes.
    await setTimeout(3000);
    for (const { task, file, change, shows } of edits) {
      if ((await page()).includes(shows)) throw new Error(`The page shows "${shows}" before the edit.`);
      const text = change(readFileSync(file, 'utf8'));
      const began = performance.now();
      writeFileSync(file, text);
      await until(async () => (await page()).includes(shows), server);
      yield { task, seconds: (performance.now() - began) / 1000, bytes: server.peak() };
      await setTimeout(500);
    }
  } finally {
    server.child.kill();
    await server.closed;
  }
}
