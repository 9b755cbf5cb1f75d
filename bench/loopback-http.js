// Times HTTP requests on loopback by phase, and prints one CSV row a request.
//
//   node bench/loopback-http.js [REQUESTS] > data/loopback/RUN.csv
//
// The server runs in a worker thread, so both ends read one monotonic clock. Each phase ends where the next begins,
// so the phases of a request add up to its total exactly.
import { once } from 'node:events';
import { Agent, createServer, get } from 'node:http';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';

const HOST = '127.0.0.1';
const DEFAULT_REQUESTS = 2500;
// Each closed connection holds a port for a minute, and a system has some 16,000 to 28,000 to give.
const MAX_REQUESTS = 10_000;
const WARM_UP = 1000;
const TIMEOUT_MS = 5000;
const RECORDS = 100;

const now = () => process.hrtime.bigint();

function serve() {
  const server = createServer((_request, response) => {
    const received = now();
    const body = JSON.stringify(Array.from({ length: RECORDS }, (_, id) => ({ id, name: `record ${id}` })));
    response.setHeader('x-stamps', `${received} ${now()}`).end(body);
  });
  server.listen(0, HOST, () => parentPort.postMessage(server.address().port));
}

/** The five instants of one request: started, connected, received by the server, handled, and read to the end. */
function timeRequest(port, agent) {
  return new Promise((resolve, reject) => {
    const started = now();
    let connected;
    const markConnected = () => {
      connected = now();
    };
    const request = get({ host: HOST, port, agent, timeout: TIMEOUT_MS }, (response) => {
      response.on('error', reject).resume();
      response.on('end', () => {
        const finished = now();
        resolve([started, connected, ...response.headers['x-stamps'].split(' ').map(BigInt), finished]);
      });
    });
    // The stamp must precede Node's own listener, which sends the request.
    request.on('socket', (socket) =>
      socket.connecting ? socket.prependOnceListener('connect', markConnected) : markConnected(),
    );
    request.on('timeout', () => request.destroy(new Error(`No answer in ${TIMEOUT_MS} ms.`)));
    request.on('error', reject);
  });
}

async function measure(port, requests) {
  const agents = new Map([
    ['new', new Agent({ keepAlive: false })],
    ['reused', new Agent({ keepAlive: true })],
  ]);
  const lines = ['connection,connect_ns,request_ns,handler_ns,response_ns,total_ns'];
  // The two kinds take turns, so that a busy spell on the machine hits both.
  for (let turn = -WARM_UP; turn < requests; turn++) {
    for (const [connection, agent] of agents) {
      const stamps = await timeRequest(port, agent);
      const phases = stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
      if (turn >= 0) lines.push([connection, ...phases, stamps.at(-1) - stamps[0]].join(','));
    }
  }
  for (const agent of agents.values()) agent.destroy();
  return lines;
}

async function main() {
  const requests = Number(process.argv[2] ?? DEFAULT_REQUESTS);
  if (!Number.isInteger(requests) || requests < 1 || requests > MAX_REQUESTS) {
    console.error(`Usage: node bench/loopback-http.js [REQUESTS], from 1 to ${MAX_REQUESTS} of each kind.`);
    process.exitCode = 2;
    return;
  }
  const server = new Worker(new URL(import.meta.url));
  try {
    const [port] = await once(server, 'message');
    console.log((await measure(port, requests)).join('\n'));
  } finally {
    await server.terminate();
  }
}

if (isMainThread) await main();
else serve();
