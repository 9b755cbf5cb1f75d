import { describe, expect, test } from 'vitest';
import { briefly, cellsIn, columnIn, labelsOf, read, tableIn } from './helpers.ts';

const HEADER = 'name,threads,rate_qps,time_ms';
const ROWS = ['café,1,1234.5,0.96', 'tree €,1024,76000,-12.125', 'flat,4,980,'];
const BODY = `${ROWS.join('\n')}\n`;
const CLEAN = `${HEADER}\n${BODY}`;
const SEMICOLONS = CLEAN.replaceAll(',', ';');
const GERMAN = SEMICOLONS.replaceAll('.', ',');
const JSON_ROWS = [
  '{"name":"café","threads":1,"rate_qps":1234.5,"time_ms":0.96}',
  '{"name":"tree €","threads":1024,"rate_qps":76000,"time_ms":-12.125}',
  '{"name":"flat","threads":4,"rate_qps":980,"time_ms":null}',
];
const JSONL = `${JSON_ROWS.join('\n')}\n`;

const eachLine = (change: (line: string, index: number) => string): string =>
  `${[HEADER, ...ROWS].map(change).join('\n')}\n`;
const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');
const windows1252 = (text: string): Buffer => Buffer.from(text.replace('€', '\x80'), 'latin1');
const joinedWith = (between: string): string => `${HEADER}\n${ROWS[0]}\n${between}\n${ROWS[1]}\n${ROWS[2]}\n`;

const FORMS: Record<string, string | Uint8Array> = {
  clean: CLEAN,
  'a BOM': `\ufeff${CLEAN}`,
  'UTF-16': utf16(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`),
  'UTF-16 without a BOM': utf16(CLEAN),
  'big-endian UTF-16': utf16(`\ufeff${CLEAN}`).swap16(),
  'big-endian UTF-16 without a BOM': utf16(CLEAN).swap16(),
  'Windows-1252': windows1252(CLEAN),
  'UTF-8 joined to Windows-1252': Buffer.concat([
    Buffer.from(`${HEADER}\n${ROWS[0]}\n`),
    windows1252(`${ROWS[1]}\n${ROWS[2]}`),
  ]),
  'decomposed accents': CLEAN.normalize('NFD'),
  CRLF: CLEAN.replaceAll('\n', '\r\n'),
  CR: CLEAN.replaceAll('\n', '\r'),
  'doubled CR, from Python on Windows': CLEAN.replaceAll('\n', '\r\r\n'),
  'mixed line ends': CLEAN.replace('\n', '\r\n'),
  'no last line end': CLEAN.trimEnd(),
  'a DOS end-of-file mark': `${CLEAN}\x1a`,
  semicolons: SEMICOLONS,
  tabs: CLEAN.replaceAll(',', '\t'),
  bars: CLEAN.replaceAll(',', '|'),
  'a Markdown table': eachLine((line, at) => `| ${line.replaceAll(',', ' | ')} |${at ? '' : '\n|---|--:|:-:|---|'}`),
  'a sep= line': `sep=;\n${SEMICOLONS}`,
  'a quoted sep= line': `"sep=,"\n${CLEAN}`,
  'quotes around everything': eachLine((line) => `"${line.replaceAll(',', '","')}"`),
  'spaces around cells': CLEAN.replaceAll(',', ' , '),
  'spaces before quotes': eachLine((line) => `"${line.replaceAll(',', '", "')}"`),
  'a title': `Results\n${CLEAN}`,
  'a title with a comma and a lone quote': `"Results, on the 27" iMac\n\n${CLEAN}`,
  'titles with commas above semicolons': `Results, August\nBy us, today\n${GERMAN}`,
  'a padded title': `Results,,,\n,,,\n${CLEAN}`,
  'details of the export': `Host,alpha\nRuns,5\nKernel,6.1.0\nDate,2026-08-04\n\n${CLEAN}`,
  'padded details of the export': `Host:,alpha,,\nRuns:,5,,\n${CLEAN}`,
  "a tool's banner": `2026-08-04T10:00:00\nRunning ./bench\nLoad Average: 0.10, 0.20, 0.30\n${CLEAN}`,
  'names of groups above the header': `Setup,,Results,\n${CLEAN}`,
  'repeated names of groups': `Setup,Setup,Results,Results\n${CLEAN}`,
  comments: `# made by us, "today\n// twice\n${joinedWith('# warm from here, we hope')}# end\n`,
  'a header written as a comment': `# made by NumPy\n# ${CLEAN}`,
  'blank rows': `\n\n${joinedWith('  \n,,,')}\n,,,\n`,
  'notes below': `${CLEAN}\nMeasured on Tuesday, at night\nSource: our lab,,,\n`,
  'a code fence': `\`\`\`csv\n${CLEAN}\`\`\`\n`,
  'a separator at the end of each line': eachLine((line) => `${line},`),
  'a separator at the end of each row': eachLine((line, at) => (at ? `${line},` : line)),
  'a separator at the end of the header': `${HEADER},\n${BODY}`,
  'empty columns': eachLine((line) => `,,${line.replace(',', ',,')}`),
  "pandas' index": eachLine((line, at) => `${at ? at - 1 : ''},${line}`),
  "pandas' index, saved twice": eachLine((line, at) => (at ? `${at - 1},${at - 1},${line}` : `,Unnamed: 0,${line}`)),
  "R's row names": eachLine((line, at) => `"${at || ''}",${line}`),
  "R's header, one cell short": eachLine((line, at) => (at ? `"${at}",${line}` : line.replace('name', '"name"'))),
  'a repeated header': joinedWith(`\ufeff${HEADER.toUpperCase()}`),
  'a repeated title and header': `Run 1\n${joinedWith(`\nRun 2\n${HEADER}`)}`,
  'a repeated header in another order': `${HEADER}\n${ROWS[0]}\n${ROWS[1]}\ntime_ms,name,rate_qps,threads\n,flat,980,4`,
  'a header in words': `Name , THREADS,Rate QPS,Time  ms\n${BODY}`,
  'decimal commas': GERMAN,
  'decimal commas and tabs': GERMAN.replaceAll(';', '\t'),
  'quoted decimal commas': CLEAN.replace(/(-?\d+)\.(\d+)/g, '"$1,$2"'),
  'grouping commas': CLEAN.replace('1234.5', '"1,234.5"').replace('76000', '"76,000"').replace('1024', '"1,024"'),
  'grouping points': GERMAN.replace('1234', '1.234').replace('76000', '76.000').replace('1024', '1.024'),
  'grouping spaces': GERMAN.replace('1234', '1\u00a0234').replace('76000', '76\u202f000').replace('1024', '1 024'),
  'grouping apostrophes': CLEAN.replace('1234', "1'234").replace('76000', '76’000').replace('1024', "1'024"),
  exponents: CLEAN.replace('1234.5', '1.2345E+03').replace('0.96', '9.6e-1').replace('1024', '1.024000e+03'),
  'units in cells': CLEAN.replace('0.96', '960us').replace('12.125', '12.125 ms').replace('76000', '76k'),
  'a row of units': `${HEADER}\n,-,QPS,(ms)\n${BODY}`,
  'a row of dashes for units': `${HEADER}\n-,-,,-\n${BODY}`,
  'a true minus sign': CLEAN.replace('-', '−'),
  'full-width digits': CLEAN.replace('1234.5', '１２３４．５').replace('1024', '１０２４'),
  'JSON Lines': JSONL,
  'JSON Lines in UTF-16 with CRLF': utf16(`\ufeff${JSONL.replaceAll('\n', '\r\n')}`),
  'JSON Lines with comments and a fence': `\`\`\`json\n// ours\n\n${JSONL}\`\`\``,
  'JSON Lines with numbers in strings': JSONL.replace(/:(-?[\d.]+)/g, ':" $1"'),
  'JSON Lines with escapes': JSONL.replace('é', 'e\\u0301'),
  'JSON Lines with NaN': JSONL.replace('null', 'NaN'),
  'JSON Lines with a key missing': JSONL.replace(',"time_ms":null', ''),
  'JSON Lines with a key in another case': JSONL.replace('"name":"flat"', '"Name":"flat"'),
  'JSON Lines with trailing commas': JSONL.replaceAll('}', ',},'),
  'a JSON array': `[${JSON_ROWS.join()}]`,
  'a pretty-printed JSON array': JSON.stringify(JSON.parse(`[${JSON_ROWS.join()}]`), null, 2),
};

test.each(Object.entries(FORMS))('gives the clean result for %s', (_, content) => {
  const result = read(content);
  expect(result.diagnostics).toEqual([]);
  expect(tableIn(result).columns.map(({ kind }) => kind)).toEqual(['text', 'number', 'number', 'number']);
  expect(labelsOf(columnIn(result, 'name'))).toEqual(['café', 'tree €', 'flat']);
  expect(labelsOf(columnIn(result, 'threads'))).toEqual(['1', '1024', '4']);
  const numbers = ['threads', 'rate_qps', 'time_ms'].map((name) => columnIn(result, name));
  expect(numbers.map(({ unit, values, problems }) => [unit, [...values], problems])).toEqual([
    [null, [1, 1024, 4], []],
    ['QPS', [1234.5, 76000, 980], []],
    ['ms', [0.96, -12.125, Number.NaN], []],
  ]);
});

describe('a small table, where there is little to go by', () => {
  test.each([
    ['a title with a comma', 'Results, August\nname,time\na,1\nb,2'],
    ['a title and a blank row', 'Results,August\n\nname,time\na,1\nb,2'],
    ['details as wide as the table', 'Host,alpha\nDate,2026-08-04\nRuns,5\n\nname,time\na,1\nb,2'],
    ['details with colons', 'Host:,alpha\nRuns:,5\nname,time\na,1\nb,2'],
    ['a blank row below the header', 'name,time\n\na,1\n\nb,2'],
    ['a title above semicolons', 'Results, August\nname;time\na;1\nb;2'],
  ])('is found under %s', (_, text) => {
    const result = read(text);
    expect(cellsIn(result).join('|')).toBe('name,time|a,1|b,2');
    expect(result.diagnostics).toEqual([]);
  });

  test.each([
    ['one column', 'time\n1.5\n2', 'time|1.5|2'],
    ['one column of decimal commas', 'time\n1,5\nn/a\n2,25', 'time|1.5|n/a|2.25'],
    ['only text', 'name,state\na,on\nb,off', 'name,state|a,on|b,off'],
    ['a first row without numbers', 'name,time\na,timeout\nb,2', 'name,time|a,timeout|b,2'],
    ['a first row named like a unit', 'name,time\nB,n/a\nC,2', 'name,time|B,n/a|C,2'],
    ['numbers in its header', 'Run\nsegment,50,99\na,1,2', 'segment,50,99|a,1,2'],
    ['a column named like a unit', 'Host,alpha\n\nthreads,qps\n1,20', 'threads,qps|1,20'],
    ['numbers in a repeated header', 'n,1,2\na,1,2\nN,1,2\nb,5,6', 'n,1,2|a,1,2|b,5,6'],
    ['a failure below a blank row', 'name,time\n\na,failed\nb,2', 'name,time|a,failed|b,2'],
    ['a column named #', '#,name,time\n1,a,2', '#,name,time|1,a,2'],
    ['semicolons in every label', 'name,time\na;b,1\nc;d,2', 'name,time|a;b,1|c;d,2'],
    ['commas in its header and its numbers', 'name;time, s\na;1,5\nb;2,5', 'name,time, s|a,1.5|b,2.5'],
    ['a line break in its header', '"full\nname",time\na,1', 'full\nname,time|a,1'],
    ["labels in pandas' index", ',time\nfast,1\nslow,2', 'column_1,time|fast,1|slow,2'],
    ["settings in pandas' index", ',time\n1,9\n2,5\n4,3', 'column_1,time|1,9|2,5|4,3'],
    ["labels as R's row names", '"a"\t"b"\n"x"\t1\t2\n"y"\t3\t4', 'column_1,a,b|x,1,2|y,3,4'],
    ['an index that starts again', ',time\n0,5\n1,6\n,time\n0,7', 'time|5|6|7'],
  ])('may have %s', (_, text, cells) => {
    const result = read(text);
    expect(cellsIn(result).join('|')).toBe(cells);
    expect(result.diagnostics).toEqual([]);
  });
});

test('lines count titles, blank rows and line breaks in cells', () => {
  const table = tableIn(read('Title\n\nname,time\n"a\nb",1\n\n# note\nc,2\n'));
  expect([table.headerLine, table.lineOf(0), table.lineOf(1)]).toEqual([3, 4, 8]);
});

describe('a file of many chunks', () => {
  const labels = Array.from({ length: 20_000 }, (_, row) => `é${row}\n"€", 😀`);
  const csv = `name,n\n${labels.map((label, row) => `"${label.replaceAll('"', '""')}",${row}\n`).join('')}`;
  const records = labels.map((name, n) => ({ name, n }));

  test.each([
    ['CSV', csv, 40_000],
    ['CSV with CR', csv.replaceAll('\n', '\r'), 40_000],
    ['CSV in UTF-16 with CRLF', utf16(csv.replaceAll('\n', '\r\n')), 40_000],
    ['JSON Lines', records.map((record) => JSON.stringify(record)).join('\n'), 20_000],
    ['JSON on one line', JSON.stringify(records), 1],
    ['pretty-printed JSON', JSON.stringify(records, null, 1), 79_998],
  ])('loses nothing at the seams: %s', (_, content, lastLine) => {
    const result = read(content);
    expect(labelsOf(columnIn(result, 'name'))).toEqual(labels);
    expect([...columnIn(result, 'n').values]).toEqual([...labels.keys()]);
    expect(tableIn(result).lineOf(19_999)).toBe(lastLine);
    expect(briefly(result.diagnostics)).toEqual([]);
  });
});
