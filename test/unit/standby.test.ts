// The process that stands by for shell commands, as built, with a real relay and no real browser.

import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { shellCommandIn, usesFiles } from '../../src/cli/shell/command-line';
import { askStandby } from '../../src/cli/standby/ask';
import { cardPath, readCard } from '../../src/cli/standby/contract';
import { agentsFolder } from '../../src/home/folders';
import { environmentFor, runScript, shellIn } from '../support/doors';
import { linkedRelay } from '../support/fake-extension';
import { scratchHome } from '../support/own-relay';

const SOON = { timeout: 10_000 };
const GRAPH = { route: { url: '/', title: 'Bulbs' }, documents: [], scopes: [], elements: [] };
const SNAPSHOT = { code: 0, out: expect.stringContaining('Page "Bulbs"'), err: '' };

/** In its browser, an action ends only when it is cancelled. */
async function standingBy() {
  const { relay, extension } = await linkedRelay();
  const { author, link } = extension;
  function finish({ sessionId }) {
    const error = { code: 'cancelled', message: 'Stopped.', detail: { reason: 'agent' } };
    const result = { actionHandle: 'act_1', status: 'cancelled', sideEffectState: 'none', error };
    return link.emit(author.event('action.result', result, sessionId), true);
  }
  extension.reply = (message) => {
    if (message.type === 'action.cancel') void finish(message);
    return author.response(message, 'x.answer', { graph: GRAPH, actionHandle: 'act_1' });
  };
  const env = environmentFor(relay);
  const shell = shellIn(env);
  expect(await shell('snapshot')).toEqual(SNAPSHOT);
  const card = await vi.waitUntil(readCard, SOON);
  const sent = (type) =>
    extension.requests.filter(({ message }) => message.type === type).map(({ message }) => message);
  async function clicking() {
    const run = shell('click', 'button', 'Add', '--json');
    await vi.waitUntil(() => sent('action.request').length > 0, SOON);
    return { run };
  }
  return { env, shell, card, sent, clicking, finish };
}

test('a command whose stand-by dies is not run again, and the next one runs by itself', async () => {
  const { shell, card, sent, clicking } = await standingBy();
  const { run } = await clicking();
  process.kill(card.pid, 'SIGKILL');
  const { code, out } = await run;
  expect([code, JSON.parse(out).sideEffectState]).toEqual([1, 'unknown']);
  expect(await shell('snapshot')).toEqual(SNAPSHOT);
  expect(sent('action.request')).toHaveLength(1);
});

test.each([
  ['SIGINT', 130],
  ['SIGKILL', -1],
])('%s to a command cancels its action there', async (signal, code) => {
  const { sent, clicking } = await standingBy();
  const { run } = await clicking();
  run.child.kill(signal);
  expect(await run).toMatchObject({ code });
  await expect.poll(() => sent('action.cancel'), SOON).toHaveLength(1);
});

test("it goes by each command's own token, session, input and files", async () => {
  const { env, sent, finish } = await standingBy();
  expect(await shellIn({ ...env, UIAP_BRIDGE_TOKEN: 'wrong' })('snapshot')).toMatchObject({ code: 3 });
  expect(await shellIn({ ...env, UIAP_BRIDGE_SESSION: 'two' })('snapshot')).toEqual(SNAPSHOT);
  expect(sent('session.initialize').map(({ payload }) => payload.peer.name)).toEqual(['Shell', 'Shell (two)']);

  for (const [line, args] of [
    ['echo piped | uiap-bridge type textbox Note -', { text: 'piped' }],
    ['uiap-bridge upload button Scan LICENSE', { files: [{ name: 'LICENSE' }] }],
  ]) {
    const count = sent('action.request').length;
    const run = runScript(line, env);
    const request = await vi.waitUntil(() => sent('action.request')[count], SOON);
    expect(request.payload.args).toMatchObject(args);
    await finish(request);
    await run;
  }
});

test.each([
  ['type kd7 -', true],
  ['type kd7 --text=-', true],
  ['Upload kd8 a.png', true],
  ['screenshot', true],
  ['act drag kd4 --args -', true],
  ['act Screenshot', true],
  ['act --action x.screenshot', true],
  ['type button - 5', false],
  ['type kd7 - --no-such-flag', false],
  ['click button Upload', false],
  ['click button -', false],
  ['act hover link Screenshots', false],
])('whether "%s" needs its own process for files or input: %s', (line, expected) => {
  const args = line.split(' ');
  expect(usesFiles(shellCommandIn(args), args)).toBe(expected);
});

test('only its user can reach it', async () => {
  const { card } = await standingBy();
  expect(statSync(cardPath()).mode & 0o077).toBe(0);
  for (const opening of ['{"knock":"guess"}\n', '{"run":{"args":["snapshot"]}}\n', 'GET / HTTP/1.1\r\n\r\n']) {
    const socket = connect(card.port, '127.0.0.1');
    socket.write(opening);
    expect(await text(socket)).toBe('');
  }
});

test.each([
  ['answers wrongly', '{"answer":"guess"}\n'],
  ['is silent', ''],
])('a program that has its port and %s hears no command', async (_, reply) => {
  const { shell, card } = await standingBy();
  const heard = [];
  const stranger = createServer((socket) => {
    socket.on('error', () => {}).write(reply);
    socket.on('data', (bytes) => heard.push(bytes));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void stranger.close());
  await once(stranger, 'listening');
  writeFileSync(cardPath(), JSON.stringify({ ...card, port: stranger.address().port }));
  expect(await shell('snapshot')).toEqual(SNAPSHOT);
  expect(JSON.parse(heard.join(''))).toEqual({ knock: card.knock });
});

test.runIf(process.platform === 'linux')('it ends when its file is removed', async () => {
  const { card, shell } = await standingBy();
  expect(await shell('snapshot')).toEqual(SNAPSHOT);
  // It is empty too for a process that has ended but that nobody has reaped.
  const commandLine = () => readFile(`/proc/${card.pid}/cmdline`, 'utf8').catch(() => '');
  expect(await commandLine()).toContain('standby.js');
  rmSync(cardPath());
  await expect.poll(commandLine, SOON).toBe('');
});

test('it ends when no command has come for two minutes', async () => {
  scratchHome();
  mkdirSync(agentsFolder(), { recursive: true });
  writeFileSync(cardPath(), '');
  // It runs in this process, on a clock that only the test moves.
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  await import('../../src/cli/standby/serve');
  const card = readCard();
  const attendant = { signal: new AbortController().signal, onWait() {} };
  const command = () => askStandby(card, { args: ['click', '--no-such-flag'] }, attendant);

  vi.advanceTimersByTime(110_000);
  expect(await command()).toMatchObject({ exitCode: 2 });
  vi.advanceTimersByTime(110_000);
  expect(readCard()).toEqual(card);
  vi.advanceTimersByTime(20_000);
  expect(existsSync(cardPath())).toBe(false);
  expect(await command()).toBeUndefined();
});
