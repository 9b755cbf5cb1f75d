// A program of its own, which the watchdog starts after perfhub was killed: reaper.js EXECUTION [PID]
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXECUTION_PREFIX, endProcessTree, groupsOfExecution } from './process-tree.ts';

const [execution = '', pid] = process.argv.slice(2);
if (execution.startsWith(EXECUTION_PREFIX)) {
  // The known group goes first, since the search for others takes a while on a busy machine.
  const known = pid ? endProcessTree(Number(pid), false) : null;
  const others = [...new Set(groupsOfExecution(execution))].map((group) => endProcessTree(group, false));
  await Promise.all([known, ...others]);
  rmSync(join(tmpdir(), execution), { recursive: true, force: true });
}
