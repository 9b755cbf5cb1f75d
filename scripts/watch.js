// Runs the command with these arguments, and compiles and restarts it whenever src/ changes.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SETTLING_MS = 100;
const root = fileURLToPath(new URL('..', import.meta.url));
const watchers = [];
let command;
let timer;
let restarts = Promise.resolve();

function changed() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    restarts = restarts.then(restart);
  }, SETTLING_MS);
}

// One watcher a folder: on Linux, Node 20's recursive one loses a file that an editor saves by renaming.
function watchFolders(folder) {
  watchers.push(watch(folder, changed));
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) watchFolders(join(folder, entry.name));
  }
}

async function stop() {
  if (command?.kill()) await once(command, 'exit');
}

async function restart() {
  await stop();
  for (const watcher of watchers.splice(0)) watcher.close();
  watchFolders(join(root, 'src'));
  if (spawnSync(process.execPath, [join(root, 'scripts/build.js')], { stdio: 'inherit' }).status !== 0) {
    console.error('Waiting for a change in src/.');
    return;
  }
  command = spawn(process.execPath, [join(root, 'bin/perfhub.js'), ...process.argv.slice(2)], { stdio: 'inherit' });
  command.on('exit', (status) => command.killed || process.exit(status ?? 1));
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop().then(() => process.exit()));
restarts = restart();
