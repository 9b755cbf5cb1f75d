import { judged } from '../engine/support.ts';
import { readText, repository } from '../support/hub.ts';

// All data here is invented.

/** Each figure of the corpus: its table, with "x,y" or "series,x,y" as columns, and its dataset's YAML. */
const TABLES: Record<string, [csv: string, yaml?: string]> = {
  lookup: ['structure,lookup_ms flat,20 tree,10 hash,21 trie,14 list,100'],
  serve: ['server,requests_per_s nginx,120000 caddy,80000 apache,40000 envoy,118000'],
  memory: ['language,memory_mb rust,12 go,36 node,90 java,480', 'memory_mb: { unit: MB, better: lower }'],
  size: ['codec,size_kb gzip,400 zstd,300 lz4,600 brotli,270', 'size_kb: { unit: kB, better: lower }'],
  threads: ['threads,ops_per_s 1,1000 2,1900 4,3600 8,6000'],
  batch: ['batch_size,time_us 1,50 10,12 100,5'],
  levels: ['tool,level,time_ms gzip,1,20 gzip,6,60 gzip,9,180 zstd,1,10 zstd,6,20 zstd,9,45'],
  io: [
    'mode,latency_ms sync,40 split_io,25 io_uring,10',
    'mode: { labels: { sync: Blocking reads, split_io: Split pool, io_uring: Ring } }',
  ],
  cache: ['cache,load_ms off,50 on,5'],
  errors: ['release,error_pct v1,4 v2,1 v3,2', 'error_pct: { unit: "%", better: lower }'],
  models: ['model,accuracy_pct small,70 medium,80 large,88', 'accuracy_pct: { unit: "%", better: higher }'],
  steady: ['keys,lookup_us 1000,500 10000,505 100000,510'],
};

/** A study of every figure, with these paragraphs. `lineOf` gives a paragraph's line. */
export function judgedProse(paragraphs: string[]) {
  const files: Record<string, string> = {};
  const figures = Object.entries(TABLES).map(([id, [csv, yaml]]) => {
    files[`data/${id}.csv`] = csv.replaceAll(' ', '\n');
    if (yaml) files[`data/${id}.yaml`] = `columns:\n  ${yaml}\n`;
    const [y, x, series] = csv.split(' ')[0].split(',').reverse();
    return `  ${id}: { data: ${id}, x: ${x}, y: ${y}${series ? `, series: ${series}` : ''} }`;
  });
  const head = ['---', 'title: Words', 'figures:', ...figures, '---', ''];
  const result = judged({ ...files, 'content/studies/a.mdx': [...head, paragraphs.join('\n\n')].join('\n') });
  const at = (index: number) => result.diagnostics.filter(({ line }) => line === head.length + 1 + 2 * index);
  return { ...result, at };
}

/** The lines of a corpus file, as claims. */
export function corpus(name: string) {
  let figure = '';
  return readText(repository, 'tests/words/corpus', name)
    .split('\n')
    .flatMap((line) => {
      if (line.startsWith('@')) figure = line.slice(2);
      if (!/^(?:true|false) /.test(line)) return [];
      const [head, words] = line.split(' | ');
      const [label, of, is, ...rest] = head.split(' ');
      const props = [`figure=${figure}`, ...(of === '-' ? [] : [`of=${of}`]), ...rest].map((prop) =>
        (prop.includes('=') ? prop : `to=${prop}`).replace(/=(.*)/, '="$1"'),
      );
      const sides = props.filter((prop) => /^(?:figure|of|to|series|toSeries)=/.test(prop)).join(' ');
      const filled = words
        .replace(/<(Ratio|Speedup|Change)\/>/g, `<$1 ${sides} />`)
        .replaceAll('<Value ', `<Value figure="${figure}" `);
      return { line, isTrue: label === 'true', props: `is="${is}" ${props.join(' ')}`, words: filled };
    });
}

/** Which of a corpus file's true lines are doubted, and which of its false ones pass. */
export function score(name: string) {
  const lines = corpus(name);
  const { at, claims } = judgedProse(lines.map(({ props, words }) => `<Claim ${props}>${words}</Claim>.`));
  const read = lines.map((line, index) => ({ ...line, warning: at(index).find(({ code }) => code === 'claim-words') }));
  const [truths, lies] = [true, false].map((label) => read.filter(({ isTrue }) => isTrue === label));
  return {
    holding: claims.filter(({ verdict }) => verdict === 'holds').length,
    truths: truths.length,
    lies: lies.length,
    doubted: truths.flatMap(({ line, warning }) => (warning ? `${line}: ${warning.message}` : [])),
    missed: lies.flatMap(({ line, warning }) => (warning ? [] : line)),
  };
}
