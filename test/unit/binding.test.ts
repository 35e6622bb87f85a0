import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { BindingClient } from '../../src/binding/client';
import { EventLog } from '../../src/binding/server/event-log';
import { Secret } from '../../src/binding/server/secret';
import { serveBinding } from '../../src/binding/server/serve';
import { Author, MEDIA_TYPE } from '../../src/protocol/envelope';
import { Fault } from '../../src/protocol/fault';

const MESSAGES = '/uiap/sessions/s/messages';
const EVENTS = '/uiap/sessions/s/events';
const MAX_BODY_BYTES = 4096;

const author = new Author({ role: 'agent', id: 'test' });
const ping = (more = {}) => ({ ...author.request('session.ping', {}, 's'), ...more });
const note = (payload) => author.event('x.note', payload, 's');

let server, client, log, handled;

beforeEach(async () => {
  log = new EventLog({ events: 100, bytes: 1_000_000 });
  handled = [];
  const endpoint = {
    acceptsExtensions: false,
    maxBodyBytes: MAX_BODY_BYTES,
    maxNesting: 8,
    maxValues: 100,
    events: (sessionId) => (sessionId === 's' ? log : undefined),
    answer(message, sessionId) {
      if (message.type === 'x.refuse') throw new Fault('permission_denied', 'No');
      if (message.type === 'x.crash') throw new Error('Oops');
      handled.push([message.type, sessionId]);
      return author.response(message, 'x.done', {});
    },
  };
  const endpointOf = (token) => (token.equals(new Secret('secret')) ? endpoint : undefined);
  const hosts = () => ['host.docker.internal', 'localhost:9000'];
  server = await serveBinding(0, { endpointOf, hosts, author, heartbeatMs: 20, maxUnreadBytes: 1_000_000 });
  client = new BindingClient({ baseUrl: server.baseUrl, token: 'secret' });
});
afterEach(() => server.close());

/** With headers that fetch would not allow. */
async function open({ method = 'POST', path = MESSAGES, headers = {}, body = JSON.stringify(ping()) }) {
  const all = { authorization: 'Bearer secret', 'content-type': MEDIA_TYPE, ...headers };
  const outgoing = request(server.baseUrl + path, { method, headers: all }).end(method === 'POST' ? body : undefined);
  const [response] = await once(outgoing, 'response');
  return response;
}

async function call(options) {
  const response = await open(options);
  return { status: response.statusCode, ...JSON.parse(await text(response)) };
}

async function readToEnd(cursor = undefined) {
  const events = [];
  const onEvent = ({ payload }, cursor) => events.push({ ...payload, cursor });
  await client.listen('s', { cursor, signal: new AbortController().signal, onEvent });
  return events;
}

describe('transport faults', () => {
  const routes = [
    { path: '/uiap/sessions' },
    { path: MESSAGES },
    { method: 'GET', path: EVENTS },
    { method: 'DELETE', path: '/uiap/sessions/s' },
  ];

  test.each([
    [401, { authorization: '' }],
    [401, { authorization: 'Bearer secre' }],
    [401, { authorization: 'Basic secret' }],
    [403, { host: 'rebound.example' }],
    [403, { host: '127.0.0.1:1' }],
    [403, { host: 'host.docker.internal:1' }],
    [403, { origin: 'https://shop.example' }],
    [403, { origin: 'null' }],
    [403, { origin: 'chrome-extension://abc' }],
  ])('every route answers %i to %j', async (status, headers) => {
    for (const route of routes) expect(await call({ ...route, headers })).toMatchObject({ status, kind: 'error' });
    expect(handled).toEqual([]);
  });

  const tooLarge = JSON.stringify(ping()).padEnd(MAX_BODY_BYTES + 1);
  test.each([
    [400, 'a cut-off body', { body: '{"uiap":' }],
    [400, 'a list', { body: JSON.stringify([ping()]) }],
    [400, 'null', { body: 'null' }],
    [400, 'Latin-1', { body: Buffer.from(JSON.stringify(ping({ id: 'é' })), 'latin1') }],
    [404, 'an unknown route', { path: '/uiap/sessions/s/letters' }],
    [404, "an unknown session's stream", { method: 'GET', path: '/uiap/sessions/other/events' }],
    [410, 'an unknown cursor', { method: 'GET', path: EVENTS, headers: { 'last-event-id': 'x-1' } }],
    [413, 'a large body', { body: tooLarge }],
    [413, 'a large body of unknown length', { body: tooLarge, headers: { 'transfer-encoding': 'chunked' } }],
    [413, 'too many values', { body: JSON.stringify(ping({ payload: { list: Array(100).fill(0) } })) }],
    [415, 'plain text', { headers: { 'content-type': 'text/plain; note=application/json' } }],
  ])('%i for %s', async (status, _, options) => {
    expect(await call(options)).toMatchObject({ status, kind: 'error' });
    expect(handled).toEqual([]);
  });

  test('further host names are let in, with our port or the one that they were given with', async () => {
    for (const host of [`Host.Docker.Internal:${server.port}`, 'localhost:9000']) {
      expect(await call({ headers: { host } })).toMatchObject({ status: 200, type: 'x.done' });
    }
  });

  test('HEAD opens no stream', async () => {
    expect((await open({ method: 'HEAD', path: EVENTS })).statusCode).toBe(404);
  });

  test('localhost, plain JSON and a body of exactly the limit are let in', async () => {
    const headers = { host: `localhost:${new URL(server.baseUrl).port}`, 'content-type': 'Application/JSON; a=b' };
    expect(await call({ headers, body: tooLarge.slice(0, -1) })).toMatchObject({ status: 200, type: 'x.done' });
  });
});

describe('protocol faults get 200 and name their request', () => {
  test.each([
    ['invalid_message', /^ts:/, { ts: 'soon' }],
    ['invalid_message', /^source\.id:/, { source: { role: 'agent' } }],
    ['invalid_message', /^kind:/, { kind: 'event' }],
    ['invalid_message', /^sessionId:/, { sessionId: 'other' }],
    ['invalid_message', /nested/, { payload: { deep: [[[[[[[]]]]]]] } }],
    ['unsupported_version', /^uiap:/, { uiap: '7' }],
    ['permission_denied', /^No$/, { type: 'x.refuse' }],
    ['internal_error', /^Oops$/, { type: 'x.crash' }],
  ])('%s, %s', async (code, message, fault) => {
    const answer = await call({ body: JSON.stringify(ping({ ...fault, id: 'mine' })) });
    expect(answer).toMatchObject({ status: 200, correlationId: 'mine', payload: { code } });
    expect(answer.payload.message).toMatch(message);
    expect(handled).toEqual([]);
  });

  test('unless its id is the fault', async () => {
    const answer = await client.send(ping({ id: 'x'.repeat(129) }));
    expect(answer.payload.code).toBe('invalid_message');
    expect(answer.correlationId).toBeUndefined();
  });
});

test('DELETE is session.terminate', async () => {
  await call({ method: 'DELETE', path: '/uiap/sessions/s' });
  expect(handled).toEqual([['session.terminate', 's']]);
});

describe('the event stream', () => {
  test('replays from the oldest event, or after a cursor', async () => {
    for (const text of ['one', 'two\n\ndata: 🌱', 'three']) log.append(note({ text }));
    log.close();
    const events = await readToEnd();
    expect(events.map(({ text }) => text)).toEqual(['one', 'two\n\ndata: 🌱', 'three']);
    expect(await readToEnd(events[0].cursor)).toEqual(events.slice(1));
  });

  test('names its events, and sends comments while there are none', async () => {
    let heard = '';
    (await open({ method: 'GET', path: EVENTS })).on('data', (chunk) => {
      heard += chunk;
    });
    await expect.poll(() => heard).toMatch(/^(: heartbeat\n\n){3,}$/);
    log.append(note({}));
    await expect.poll(() => heard).toMatch(/\nevent: uiap\nid: \w+-1\ndata: \{.*\}\n\n/);
  });

  test('cuts off a reader that stalled, after no gap, and buffers nothing for it', async () => {
    const stalled = await open({ method: 'GET', path: EVENTS });
    const sent = 600;
    for (let n = 0; n < sent; n++) {
      log.append(note({ n, text: 'x'.repeat(100_000) }));
      await nextTurn();
    }
    let heard = '';
    stalled.on('data', (chunk) => {
      heard += chunk;
    });
    await expect(once(stalled, 'end')).rejects.toMatchObject({ code: 'ECONNRESET' });
    const numbers = [...heard.matchAll(/"n":(\d+)/g)].map(([, n]) => Number(n));
    expect(numbers.length).toBeLessThan(sent / 2);
    expect(numbers).toEqual(numbers.map((_, index) => index));
    await expect(readToEnd(heard.match(/(?<=^id: ).*/gm).at(-1))).rejects.toMatchObject({ status: 410 });
  });
});

describe('the client', () => {
  test("throws a transport fault with its status and the server's reason", async () => {
    const stranger = new BindingClient({ baseUrl: server.baseUrl, token: 'wrong' });
    await expect(stranger.send(ping())).rejects.toThrow(/^HTTP 401: Authorization:/);
  });

  test('uses the paths that it is given', async () => {
    const paths = [];
    const other = createServer((request, response) => {
      paths.push(request.url);
      response.end(request.method === 'POST' ? JSON.stringify(note({})) : '');
    }).listen(0, '127.0.0.1');
    onTestFinished(() => other.close().closeAllConnections());
    await once(other, 'listening');
    const client = new BindingClient({
      baseUrl: `http://127.0.0.1:${other.address().port}/api/`,
      token: 'secret',
      sessionPath: '/new',
      messagePathTemplate: '/in/{sessionId}',
      eventStreamPathTemplate: '/out?s={sessionId}',
    });
    await client.send(ping({ sessionId: undefined }));
    await client.send(ping({ sessionId: 'a/b' }));
    await client.listen('a/b', { signal: new AbortController().signal, onEvent() {} });
    expect(paths).toEqual(['/api/new', '/api/in/a%2Fb', '/api/out?s=a%2Fb']);
  });
});
