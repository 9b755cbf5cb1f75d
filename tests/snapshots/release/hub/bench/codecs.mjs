// One round of one scenario: node bench/codecs.mjs gzip 5
// `perfhub run` calls it as data/codecs.yaml says, and reads the line of JSON that it prints.
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';

const [codec, level] = [process.argv[2], Number(process.argv[3])];
const compress = new Map([
  ['gzip', (bytes) => gzipSync(bytes, { level })],
  ['brotli', (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: level } })],
]).get(codec);
if (!compress || !Number.isInteger(level)) {
  console.error('Usage: node bench/codecs.mjs gzip|brotli LEVEL');
  process.exit(2);
}

// A made-up access log from a fixed seed, so that every machine compresses the same bytes.
let seed = 1;
function random(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}
const paths = ['users', 'orders', 'products', 'search', 'sessions', 'invoices'];
const lines = Array.from({ length: 10_000 }, (_, id) =>
  JSON.stringify({
    id,
    path: `/api/${paths[random(6)]}/${random(500)}`,
    status: random(20) ? 200 : 404,
    ms: random(90),
  }),
);
const input = Buffer.from(lines.join('\n'));

// The fastest of five tries, so that a busy moment on the machine does not count.
let fastest = Number.POSITIVE_INFINITY;
for (let tries = 0; tries < 5; tries++) {
  const start = performance.now();
  compress(input);
  fastest = Math.min(fastest, performance.now() - start);
}
console.log(JSON.stringify({ time_ms: Number(fastest.toFixed(3)), size_bytes: compress(input).length }));
