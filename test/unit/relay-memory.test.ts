// The built relay in a process of its own, with a small heap. It must survive each case, and serve its session after.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { Agent as Pool, request } from 'node:http';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { ownTokens } from '../../src/home/tokens';
import { limits } from '../../src/protocol/limits';
import { relayLimits } from '../../src/relay/limits';
import { Agent } from '../support/agent';
import { pairedExtension, post, scratchHome } from '../support/own-relay';

const MB = 1_000_000;

vi.setConfig({ testTimeout: 120_000, hookTimeout: 60_000 });

let relay, address, extension, agent;

beforeEach(async () => {
  scratchHome();
  const args = ['--max-old-space-size=256', 'dist/cli/main.js', 'serve', '--port', '0', '--json'];
  relay = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void relay.kill());
  const { baseUrl } = JSON.parse((await once(relay.stdout, 'data'))[0]);
  const { agents, owner } = ownTokens();
  address = { baseUrl, token: agents };
  extension = await pairedExtension({ baseUrl, ...(await post(`${baseUrl}/x/owner/mintCode`, owner)) }, 'Chrome');
  extension.reply = (message) =>
    extension.author.response(message, 'x.done', { text: 'x'.repeat(message.payload.answerLength ?? 0) });
  agent = await Agent.connect(address);
});

async function expectHealthy(peakMb = Infinity) {
  expect((await agent.send('x.say')).type).toBe('x.done');
  const status = `/proc/${relay.pid}/status`;
  if (!existsSync(status)) return;
  const peak = (readFileSync(status, 'utf8').match(/VmHWM:\s*(\d+)/)[1] * 1024) / MB;
  expect(peak).toBeLessThan(peakMb);
}

const times = (length, make) => Array.from({ length }, make);
const pathOf = ({ session }, last) => `/uiap/sessions/${session.sessionId}/${last}`;
const bodyWith = (payload) => JSON.stringify(agent.author.request('x.say', {})).replace('{}', () => payload);
const headers = () => ({ authorization: `Bearer ${address.token}`, 'content-type': 'application/json' });

function open(method, path, body) {
  // A connection that is not kept alive is closed at a refusal, which may break the upload before that is read.
  const outgoing = request(address.baseUrl + path, {
    method,
    headers: headers(),
    agent: new Pool({ keepAlive: true }),
  });
  onTestFinished(() => void outgoing.destroy());
  // After its answer, a request no longer listens to its socket, on which the body may still be leaving.
  outgoing.on('socket', (socket) => socket.on('error', () => {}));
  return new Promise((resolve, reject) => outgoing.on('response', resolve).on('error', reject).end(body));
}

async function send(body) {
  const response = await open('POST', pathOf(agent, 'messages'), body);
  return { status: response.statusCode, ...(await json(response)).payload };
}

test('a pipelined benchmark trips no limit', async () => {
  const count = 10_000;
  const { host, port } = new URL(address.baseUrl);
  const socket = connect(port, '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  const head = Object.entries({ host, ...headers() })
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join('');
  for (const body of times(count, () => bodyWith('{}'))) {
    socket.write(`POST ${pathOf(agent, 'messages')} HTTP/1.1\r\n${head}content-length: ${body.length}\r\n\r\n${body}`);
  }
  let heard = '';
  socket.on('data', (chunk) => {
    heard += chunk;
  });
  const typesHeard = () => heard.match(/(?<="type":")[^"]*/g) ?? [];
  await vi.waitUntil(() => typesHeard().length === count, { timeout: 100_000, interval: 200 });
  expect(new Set(typesHeard())).toEqual(new Set(['x.done']));
  await expectHealthy(150);
});

test('busy sessions whose readers have stalled keep it under 150 MB', async () => {
  const others = await Promise.all(times(8, () => Agent.connect(address)));
  for (const other of others) other.hangUp();
  await Promise.all(others.flatMap((other) => times(4, () => open('GET', pathOf(other, 'events')))));
  const text = 'é€'.repeat(2000);
  for (let round = 0; round < 300; round++) {
    await Promise.all(others.flatMap(({ session }) => times(8, () => extension.note(session.sessionId, { text }))));
  }
  await expectHealthy(150);
});

test('answers that nobody reads do not pile up', async () => {
  for (let n = 0; n < 60; n++) await open('POST', pathOf(agent, 'messages'), bodyWith('{"answerLength":6000000}'));
  await expectHealthy(300);
});

test('a body past a limit is refused by name', async () => {
  const room = limits.bodyBytes - 1000;
  const cases = [
    [413, /16777216 bytes/, `{"text":"${'x'.repeat(limits.bodyBytes)}"}`],
    [413, /250000 values/, `{"list":[${'{},'.repeat(room / 3)}0]}`],
    [413, /250000 values/, `{"deep":${'['.repeat(room / 2)}${']'.repeat(room / 2)}}`],
    [200, /64 levels/, `{"deep":${'['.repeat(200_000)}${']'.repeat(200_000)}}`],
  ];
  for (const [status, message, payload] of cases) {
    const body = Buffer.from(bodyWith(payload));
    expect(await send(body)).toMatchObject({ status, message: expect.stringMatching(message) });
  }
  await expectHealthy();
});

test.each([
  ['long', () => `{"text":"€${'x'.repeat(limits.bodyBytes - 1000)}"}`, 2],
  ['crowded', () => `{"list":[${'{},'.repeat(relayLimits.bodyValues / 2 - 100)}0]}`, 2],
])('%s bodies that wait for an answer are refused once their room is full', async (_, payload, admitted) => {
  const { reply } = extension;
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  extension.reply = async (message) => {
    if (message.payload.text || message.payload.list) await released;
    return reply(message);
  };
  const body = Buffer.from(bodyWith(payload()));
  const answers = [];
  const sent = times(20, async () => answers.push(await send(body)));
  await vi.waitUntil(() => answers.length === sent.length - admitted, { timeout: 60_000 });
  for (const answer of answers) expect(answer).toMatchObject({ status: 429, detail: { limit: 'openBodyBytes' } });
  await expectHealthy();
  release();
  await Promise.all(sent);
  expect((await send(body)).status).toBe(200);
});
