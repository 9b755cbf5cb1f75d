// A program of its own, which the watchdog starts after perfhub was killed: reaper.js EXECUTION [PID]
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXECUTION_PREFIX, endProcessTree, groupsOfExecution } from './process-tree.ts';

const [execution = '', pid] = process.argv.slice(2);
if (execution.startsWith(EXECUTION_PREFIX)) {
  const groups = new Set([...(pid ? [Number(pid)] : []), ...groupsOfExecution(execution)]);
  await Promise.all([...groups].map((group) => endProcessTree(group, false)));
  rmSync(join(tmpdir(), execution), { recursive: true, force: true });
}
