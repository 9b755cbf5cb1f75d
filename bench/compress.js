// One round of one setting: node bench/compress.js brotli-5
// `perfhub run --study compression` calls it as data/compression.yaml says, and reads the line of JSON that it prints.
import { brotliCompressSync, brotliDecompressSync, constants, deflateSync, inflateSync } from 'node:zlib';

const CODECS = {
  zlib: { compress: (bytes, level) => deflateSync(bytes, { level }), decompress: inflateSync },
  brotli: {
    compress: (bytes, level) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: level } }),
    decompress: brotliDecompressSync,
  },
};
const RECORDS = 4000;
const TRIES = 3;

/** A made-up access log in JSON Lines, from a fixed seed, so that every machine compresses the same bytes. */
function accessLog() {
  let state = 1;
  const random = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = (items) => items[random(items.length)];
  const lines = Array.from({ length: RECORDS }, (_, index) =>
    JSON.stringify({
      time: new Date(Date.UTC(2026, 0, 1) + index * 250 + random(250)).toISOString(),
      method: pick(['GET', 'GET', 'GET', 'POST', 'PUT']),
      path: `/api/${pick(['users', 'orders', 'products', 'search', 'sessions', 'invoices'])}/${random(500)}`,
      status: random(20) > 0 ? 200 : pick([400, 404, 500]),
      bytes: random(20_000),
      client: `192.0.2.${random(64)}`,
    }),
  );
  return Buffer.from(`${lines.join('\n')}\n`);
}

const [, codec, level] = /^(zlib|brotli)-(\d+)$/.exec(process.argv[2] ?? '') ?? [];
if (!codec) {
  console.error('Usage: node bench/compress.js zlib-LEVEL | brotli-LEVEL');
  process.exit(2);
}
const { compress, decompress } = CODECS[codec];
const input = accessLog();

// The fastest try counts, since a busy machine can only add to a time.
let fastest = Number.POSITIVE_INFINITY;
let output;
for (let tries = 0; tries < TRIES; tries++) {
  const start = performance.now();
  output = compress(input, Number(level));
  fastest = Math.min(fastest, performance.now() - start);
}
if (!decompress(output).equals(input)) throw new Error('The output does not decompress to the input.');

console.log(
  JSON.stringify({
    codec,
    level: Number(level),
    time_ms: Number(fastest.toFixed(3)),
    size_bytes: output.length,
    input_bytes: input.length,
    library: `${codec} ${process.versions[codec]}, Node ${process.versions.node}`,
  }),
);
