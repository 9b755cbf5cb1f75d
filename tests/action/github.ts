import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const TOKEN = 'invented-token-for-tests';
const BOT = { login: 'github-actions[bot]', type: 'Bot' };

/**
 * A stand-in on loopback for the part of GitHub's REST API that lists, creates and updates issue comments.
 * `faults` are answers to give, in turn, to requests that write; with `isCarriedOut` the write happens all the same.
 */
export async function startGitHub(comments = [], faults = []) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, address);
    const send = (status: number, body: object, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    requests.push(`${request.method} ${url.pathname}`);
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return send(401, { message: 'Bad credentials' });
    if (url.pathname === '/user') return send(403, { message: 'Resource not accessible by integration' });
    const isList = url.pathname === '/repos/o/r/issues/7/comments';
    if (isList && request.method === 'GET') {
      const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
      const page = Number(url.searchParams.get('page') ?? 1);
      const link = `<${address}${url.pathname}?per_page=${size}&page=${page + 1}>; rel="next"`;
      return send(200, comments.slice((page - 1) * size, page * size), page * size < comments.length ? { link } : {});
    }
    const edited = comments.find(({ id }) => url.pathname === `/repos/o/r/issues/comments/${id}`);
    if (request.method !== (edited ? 'PATCH' : isList && 'POST')) return send(404, { message: 'Not Found' });
    const { body } = await json(request);
    if (body.length > 65_536) return send(422, { message: 'Validation Failed' });
    const fault = faults.shift();
    if (!fault || fault.isCarriedOut) {
      if (edited) edited.body = body;
      else comments.push({ id: 9000 + comments.length, body, user: BOT });
    }
    return fault
      ? send(fault.status, { message: 'Refused' }, fault.headers)
      : send(edited ? 200 : 201, edited ?? comments.at(-1));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;
  return { address, comments, requests, close: () => server.close().closeAllConnections?.() };
}
