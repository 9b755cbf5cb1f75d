// Hubs with one very large input each. All of it is invented, and the same on every run.
import { randomLcg } from 'd3-random';
import { writeFile } from '../support/files.js';

export const lines = (count, line) => `${Array.from({ length: count }, (_, index) => line(index)).join('\n')}\n`;

export function writeStudy(folder, figure, body = '') {
  const frontMatter = `title: Large\ndata: large\nfigures:\n  all: { ${figure} }`;
  writeFile(folder, 'content/studies/large.mdx', `---\n${frontMatter}\n---\n\n${body}\n`);
}

function request(random) {
  const [queue, work, reply] = [300 / Math.sqrt(random() + 1e-9), 20_000 + random() * 9000, 500 + random() * 400].map(
    Math.round,
  );
  return { queue_ns: queue, work_ns: work, reply_ns: reply, total_ns: queue + work + reply + 40 };
}

function writeLatency(folder, file, header, rows, format) {
  const random = randomLcg(0.42);
  writeFile(folder, file, header + lines(rows, () => format(request(random))));
  writeStudy(
    folder,
    'kind: latency, segments: [queue_ns, work_ns, reply_ns], total: total_ns',
    '<Claim of="work_ns" at="p50" is="highest">Work takes longest</Claim>.',
  );
}

const ROUND_HEADER = 'scenario_id,workers,throughput_qps,latency_avg_ms\n';
const SCENARIOS = 8;

function roundLine(random, index, level = 1) {
  const workers = 1 + (index % SCENARIOS);
  const rate = 10_000 * workers * level * (1 + random() / 50);
  return `workers-${workers},${workers},${rate.toFixed(2)},${(1e5 / rate).toFixed(4)}`;
}

const writeScalingStudy = (folder) =>
  writeStudy(
    folder,
    'x: workers, y: throughput_qps',
    '<Claim of="8" is="better" to="1" by="2x">More workers do more</Claim>: <Ratio of="8" to="1" />.',
  );

/** Each writes a hub with so many rows in one file. */
export const LARGE_FILES = {
  'latency CSV': (folder, rows) =>
    writeLatency(folder, 'data/large.csv', 'queue_ns,work_ns,reply_ns,total_ns\n', rows, (row) =>
      Object.values(row).join(','),
    ),
  'latency JSONL': (folder, rows) => writeLatency(folder, 'data/large.jsonl', '', rows, JSON.stringify),
  'rounds CSV'(folder, rows) {
    const random = randomLcg(0.42);
    writeFile(folder, 'data/large.csv', ROUND_HEADER + lines(rows, (index) => roundLine(random, index)));
    writeScalingStudy(folder);
  },
};

/** A run a night, each with five rounds of eight scenarios, and a lasting step halfway. */
export function writeNightlyRuns(folder, runs) {
  const random = randomLcg(0.42);
  for (let night = 0; night < runs; night++) {
    const date = new Date(Date.UTC(2020, 0, 1 + night)).toISOString().slice(0, 10);
    const rows = lines(5 * SCENARIOS, (index) => roundLine(random, index, night < runs / 2 ? 1 : 1.2));
    writeFile(folder, `data/large/${date}.csv`, ROUND_HEADER + rows);
    writeFile(folder, `data/large/${date}.yaml`, `date: ${date}\nhost: invented\nrecipe: invented\n`);
  }
  writeFile(folder, 'data/large.yaml', 'published: latest\n');
  writeScalingStudy(folder);
}
