import { chmodSync, copyFileSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listFiles, tempHub, writeFiles } from '../support/hub.ts';
import { CLOSE, figure, HIDDEN, RESULTS, region, synced, syncIn } from './support.ts';

const SPEEDUP = '<Speedup of="ours" to="grep" />';
const BEST = '<Claim of="ours" is="best">';
const outside = (text) => text.replace(/(<!-- perfhub:.*?-->).*?(<!-- \/perfhub -->)/gs, '$1$2');

describe('the file', () => {
  test.each([
    ['LF', '\n', ''],
    ['CRLF and a byte order mark', '\r\n', '\ufeff'],
    ['CR', '\r', ''],
  ])('keeps every byte outside its regions, with %s', async (_, lineEnd, mark) => {
    const lines = `${figure()}\n\nÄ😀 is ${region(SPEEDUP, 'old')} as fast,  \nso ${region(BEST, 'the  *fastest*')}. \t`;
    const before = mark + lines.replaceAll('\n', lineEnd);
    const { text, root, found } = await synced(before);
    expect(found).toEqual([]);
    expect(outside(text)).toBe(outside(before));
    expect(text).toContain(`${region(SPEEDUP, '12.0×')} as fast,  ${lineEnd}so ${region(BEST, 'the  *fastest*')}`);
    expect(new Set(text.match(/\r\n|\r|\n/g))).toEqual(new Set([lineEnd]));
    expect((await syncIn(root)).writes.size).toBe(0);
  });

  test('tells two close values apart where they share a paragraph, and only there', async () => {
    const [a, b] = ['a', 'b'].map((tool) => region(`<Value of="${tool}" />`));
    const { text } = await synced(`${HIDDEN}It is ${a}\nagainst **${b}**.\n\nOne is ${a}.\n\nOne is ${b}.\n`, {
      'results.csv': 'tool,time_s\na,8.1\nb,8.4\n',
    });
    expect(text.match(/~[\d.]+ s/g)).toEqual(['~8.1 s', '~8.4 s', '~8 s', '~8 s']);
  });

  test('has markers in code left alone', async () => {
    const example = region('<Value of="nobody" />', '1');
    const before = `\`\`\`md\n${example}\n<<<<<<< HEAD\n\`\`\`\n\n    ${example}\n\nAs in \`${example}\`, or \\${CLOSE}.\n`;
    expect(await synced(before)).toMatchObject({ text: before, found: ['1 no-regions'] });
  });

  test('keeps its mode, and stays a link', async () => {
    const root = tempHub({ 'real.md': figure(), 'results.csv': RESULTS });
    chmodSync(join(root, 'real.md'), 0o640);
    symlinkSync('real.md', join(root, 'README.md'));
    await syncIn(root);
    expect(readFileSync(join(root, 'real.md'), 'utf8')).toContain('| ours');
    expect(statSync(join(root, 'real.md')).mode & 0o777).toBe(0o640);
  });

  test.each([
    ['an unclosed marker', `a <!-- perfhub: ${SPEEDUP} -->`, '4 region-marker'],
    ['a nested marker', `a ${region(BEST, `\nb ${region(SPEEDUP)}`)}`, '5 region-marker'],
    ['a lone closing marker', `a ${CLOSE}`, '4 region-marker'],
    ['a marker without its colon', `a <!-- perfhub ${SPEEDUP} -->${CLOSE}`, '4 region-marker'],
    ['a comment that never ends', `a <!-- perfhub: ${SPEEDUP}\n\nb`, '4 region-marker'],
    ['two dashes within a line', `a ${region('<Value of="rg --mmap" />')}`, '4 region-marker'],
    ['a merge conflict', '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other', '4 merge-conflict'],
    ['a marker that splits a sentence', `Ours is\n${region(SPEEDUP)} as fast.`, '5 region-starts-line'],
    ['Markdown in a line that a marker starts', `- ${region(SPEEDUP)} as **fast**`, '4 region-starts-line'],
    ['a figure within a line', `See ${region('<Figure />')}`, '4 misplaced-component'],
    ['a component among the words', `a ${region(BEST, 'takes <Value of="ours" />')}`, '4 misplaced-component'],
    ['a claim with no words', `a ${region(BEST)}`, '4 misplaced-component'],
    ['a broken claim', `a ${region('<Claim of="grep" is="best">', 'it wins')}`, '4 claim-broken'],
    ['an unknown point', `a ${region('<Value of="oars" />')}`, '4 unknown-point'],
    ['a misspelt key', region('<Figure data="results.csv" x="tool" y="time_s" srot="best" />'), '4 unknown-key'],
    ['a missing data file', region('<Figure data="result.csv" x="tool" y="time_s" />'), '4 unknown-dataset'],
    ['an id that is taken', figure(), '4 duplicate-name'],
    ['broken YAML', region('<Figure data="results.csv" x="tool" y="time_s" where="{ tool: [a }" />'), '4 yaml-syntax'],
  ])('is not written with %s', async (_, mistake, problem) => {
    const before = `${figure()}\n\n${mistake}\n`;
    const { found, text, root } = await synced(before);
    expect(found).toEqual([problem]);
    expect(text).toBe(before);
    expect(listFiles(root)).toEqual(['README.md', 'results.csv']);
  });

  test('is refused unless it is UTF-8, since its bytes could not be kept', async () => {
    expect((await synced(Buffer.from(`caf\xe9\n\n${figure()}`, 'latin1'))).found).toEqual(['1 binary-file']);
  });
});

describe('a claim', () => {
  const single = 'tool,time_s\nours,2\ngrep,24\n';

  test('gains its caveat once, and loses it with the cause', async () => {
    const { root, text } = await synced(`${HIDDEN}It is ${region(BEST, 'the fastest')}.`, { 'results.csv': single });
    expect(text).toContain('the fastest <small data-perfhub>(single measurements)</small><!-- /perfhub -->');
    expect((await syncIn(root)).writes.size).toBe(0);
    writeFiles(root, { 'results.csv': RESULTS });
    expect((await syncIn(root)).text).toContain(region(BEST, 'the fastest'));
  });

  test('shows an unclear verdict', async () => {
    const noisy = 'tool,time_s\nours,1\nours,5\nours,9\ngrep,2\ngrep,6\ngrep,10\n';
    const claim = region('<Claim of="ours" is="best" tentative>', 'the fastest');
    const { text } = await synced(`${HIDDEN}It is ${claim}.`, { 'results.csv': noisy });
    expect(text).toMatch(/the fastest <small data-perfhub>\(unclear: within noise\)/);
  });

  test('has its words checked, and the text around it is not', async () => {
    const claim = (words) => region('<Claim of="ours" is="better" to="grep">', words);
    const { found } = await synced(
      `${HIDDEN}It is 3x: ${claim('grep is faster than ours')}\n\nSo ${claim('it takes\n17 ms')}`,
    );
    expect(found).toEqual(expect.arrayContaining(['4 claim-words', '7 typed-number']));
    expect(found).not.toContain('4 typed-number');
  });

  test('that stands whole in its marker is written with its numbers', async () => {
    const tag = `${BEST}it is ${SPEEDUP} as fast</Claim>`;
    expect((await synced(`${HIDDEN}So ${region(tag, 'old')}.`)).text).toContain(region(tag, 'it is 12.0× as fast'));
  });
});

test("a callout keeps the author's words, also within a list", async () => {
  const { root, text } = await synced(
    `- a\n\n  ${region('<Callout type="tip">', '\n  Use *ours*.\n\n  > Really.\n  ')}\n`,
  );
  expect(text).toContain('  > **Tip**\n  >\n  > <!-- Your words follow. -->\n  > Use *ours*.\n  >\n  > > Really.\n');
  expect((await syncIn(root)).writes.size).toBe(0);
});

describe('images', () => {
  test('go when no region shows them, but only those that perfhub wrote for this file', async () => {
    const { root } = await synced(
      `${figure()}\n\n${region('<Badge of="ours" to="grep" as="speedup" label="faster" />')}`,
      {
        'other.md': figure(),
        'perfhub/logo.svg': '<svg/>',
      },
    );
    await syncIn(root, ['other.md']);
    expect(readFileSync(join(root, 'perfhub/badge-1.svg'), 'utf8')).toContain('<title>faster: 12.0×</title>');
    copyFileSync(join(root, 'perfhub/speed.svg'), join(root, 'perfhub/copy.svg'));
    writeFiles(root, { 'README.md': figure('show="table"') });
    await syncIn(root);
    expect(listFiles(join(root, 'perfhub'))).toEqual(['copy.svg', 'logo.svg', 'other-speed.svg']);
  });

  test("never replace another's file", async () => {
    expect((await synced(figure(), { 'perfhub/speed.svg': '<svg/>' })).found).toEqual(['1 duplicate-name']);
  });

  test('move with --assets', async () => {
    const { root } = await synced(figure());
    expect((await syncIn(root, ['README.md'], 'my img')).text).toContain('](my%20img/speed.svg)');
    expect(listFiles(root)).toEqual(['README.md', 'my img/speed.svg', 'results.csv']);
  });

  test('are stale when changed, though not by line ends', async () => {
    const { root } = await synced(figure());
    const svg = readFileSync(join(root, 'perfhub/speed.svg'), 'utf8');
    writeFiles(root, { 'perfhub/speed.svg': svg.replaceAll('\n', '\r\n') });
    expect((await syncIn(root)).stale).toEqual([]);
    writeFiles(root, { 'perfhub/speed.svg': svg.replace('ours', 'mine') });
    expect((await syncIn(root)).stale).toMatchObject([{ code: 'region-stale', line: 1 }]);
  });
});

describe('data in place', () => {
  const value = (props) => `It takes ${region(`<Value exact of="ours" x="tool" ${props} />`)}`;
  const shown = ({ text, found }) => found[0] ?? /-->(.*?)<!--/.exec(text)?.[1];
  const table = (time) => `tool,t\nours,${time}\n`;

  test.each([
    ['a YAML file beside it', 'data="a.csv"', { 'a.csv': table(7), 'a.yaml': 'host: x\ncolumns: { t: { unit: ms } }' }],
    [
      'a named YAML file',
      'data="a.csv" dataset="b.yml"',
      { 'a.csv': table(7), 'b.yml': 'columns: { t: { unit: ms } }' },
    ],
    ['a prop', 'data="a.csv" dataset="{ columns: { t: { unit: ms } } }"', { 'a.csv': table(7) }],
    [
      'the latest run of a folder',
      'data="runs"',
      { 'runs/2026-01-01.csv': table(9), 'runs/2026-02-01.csv': table(7), 'runs.yaml': 'columns: { t: { unit: ms } }' },
    ],
    [
      'the files of one run',
      'data="run/*.csv"',
      {
        'run/a.csv': table(6),
        'run/b.csv': table(7),
        'run/c.csv': table(9),
        'run.yaml': 'columns: { t: { unit: ms } }',
      },
    ],
  ])('is read with %s', async (_, props, files) => {
    expect(shown(await synced(value(`y="t" ${props}`), files))).toMatch(/^7(?:\.0)?\sms$/);
  });

  test("is read from a tool's output", async () => {
    const results = [{ command: 'ours', mean: 3, times: [2, 3, 4], exit_codes: [0, 0, 0] }];
    const tag = '<Value exact of="ours" data="h.json" x="scenario_id" y="time_s" />';
    expect(shown(await synced(`It takes ${region(tag)}`, { 'h.json': JSON.stringify({ results }) }))).toMatch(
      /^3(?:\.0)?\ss$/,
    );
  });

  test('is refused where a folder could be one run or several', async () => {
    const files = { 'all/ours.csv': table(7), 'all/theirs.csv': table(9) };
    expect((await synced(value('y="t" data="all"'), files)).found).toEqual(['1 no-published-run']);
  });

  test('must lie in the repository', async () => {
    const root = tempHub({
      'a.csv': table(7),
      'project/.git/HEAD': '',
      'project/README.md': value('y="t" data="../a.csv"'),
    });
    expect((await syncIn(join(root, 'project'))).found).toEqual(['1 outside-hub']);
  });
});

test("a number in a callout's title is worked out", async () => {
  const { text, found } = await synced(
    `${HIDDEN}${region(`<Callout title='${SPEEDUP} as fast'>Here.</Callout>`, '\n')}\n`,
  );
  expect(found).toEqual([]);
  expect(text).toContain('> **12.0× as fast**');
});

test("a number in a figure's title is worked out, and a typed one is reported", async () => {
  const titled = (title) => synced(`${figure(`title='${title} as fast' show="table"`)}\n`);
  const [live, typed] = [await titled(SPEEDUP), await titled('12×')];
  expect(live.found).toEqual([]);
  expect(live.text).toContain('**12.0× as fast**');
  expect(typed.found).toEqual(['1 typed-number']);
});
