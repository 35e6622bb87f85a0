import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeEach, expect, test, vi } from 'vitest';
import { configFile } from '../../src/home/config';
import { ensureRelay, locateRelay } from '../../src/home/locate';
import { Agent } from '../support/agent';
import { linkedRelay, testRelay } from '../support/fake-extension';
import { command, jsonOf, pairedExtension, scratchHome } from '../support/own-relay';

vi.setConfig({ testTimeout: 90_000 });

let home;

beforeEach(async () => {
  home = scratchHome();
  const placeholder = await testRelay();
  await placeholder.close();
  configFile.update({ port: placeholder.port });
});

const brokenLink = async () => (await jsonOf('doctor')).broken;
const refusal = (message, code = 1) => ({ code, out: '', err: expect.stringMatching(message) });

test('doctor names the first broken link, until an agent can work', async () => {
  expect(await command('doctor')).toMatchObject({ code: 3, out: expect.stringMatching(/BROKEN +relay .*serve/) });
  const code = await jsonOf('pair');
  expect(await brokenLink()).toBe('pairing');
  const extension = await pairedExtension(code, 'Chrome');
  expect(await brokenLink()).toBe('tab');

  extension.told = { sharing: true, obstacle: 'paused' };
  extension.link.announce();
  expect(await command('status')).toMatchObject({ code: 3, out: expect.stringContaining('"Chrome" is paused') });
  extension.told = { sharing: true };
  extension.link.announce();
  await Agent.connect(await jsonOf('token'));
  expect(await command('status')).toMatchObject({ code: 0, out: expect.stringContaining('1 agent session') });

  extension.link.stop();
  expect(await brokenLink()).toBe('link');
  writeFileSync(join(home, 'config.json'), '{\n  port 1\n}');
  expect(await jsonOf('doctor')).toMatchObject({ broken: 'config', message: expect.stringContaining('line 2') });
});

test("status reads the environment's relay, and passes on no escape code", async () => {
  const { relay, extension } = await linkedRelay({ browserName: 'A\u001b[2J\u009b' });
  extension.told = { sharing: true };
  extension.link.announce();
  vi.stubEnv('UIAP_BRIDGE_URL', `localhost:${relay.port}`);
  vi.stubEnv('UIAP_BRIDGE_TOKEN', relay.token);
  expect(await jsonOf('status')).toMatchObject({ ready: true, browsers: [{ name: 'A [2J' }] });
  vi.stubEnv('UIAP_BRIDGE_TOKEN', 'wrong');
  expect((await command('status')).out).toContain('refuses the token');
});

test('pair can wait, and says who paired', async () => {
  const child = spawn(process.execPath, ['dist/cli/main.js', 'pair', '--wait', '--json']);
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  await pairedExtension(JSON.parse((await lines.next()).value), 'Work');
  expect(JSON.parse((await lines.next()).value)).toEqual({ paired: 'Work' });
  expect(await exited).toEqual([0, null]);
});

test('unpair never guesses, and revokes whether or not the relay runs', async () => {
  const work = await pairedExtension(await jsonOf('pair'), 'At work');
  const other = await pairedExtension(await jsonOf('pair'), 'At home');
  expect(await command('unpair')).toMatchObject(refusal('"At work", "At home"'));
  expect(await jsonOf('unpair', 'at', 'WORK')).toEqual({ unpaired: ['At work'] });
  await expect.poll(() => work.states.at(-1), { timeout: 10_000 }).toBe('refused');
  expect(other.states).toEqual(['connecting', 'connected']);

  expect(await jsonOf('serve', '--stop')).toEqual({ stopped: true });
  expect(await jsonOf('unpair')).toEqual({ unpaired: ['At home'] });
  await ensureRelay();
  await expect.poll(() => other.states.at(-1), { timeout: 10_000 }).toBe('refused');
});

test('a new token shuts out the old one, and its streams', async () => {
  await pairedExtension(await jsonOf('pair'), 'Chrome');
  const { client, session } = await Agent.connect(await locateRelay());
  const stream = client
    .listen(session.sessionId, { signal: new AbortController().signal, onEvent() {} })
    .catch(() => {});
  const rotated = await jsonOf('token', '--rotate');
  await stream;
  await expect(client.listen(session.sessionId, {})).rejects.toMatchObject({ status: 401 });
  await Agent.connect(rotated);
});

test('a port that is taken is left to its program, and another is remembered', async () => {
  const other = await testRelay();
  configFile.update({ port: other.port });
  for (const args of [['serve'], ['serve', '--detach'], ['pair']]) {
    expect(await command(...args)).toMatchObject(refusal(/^error: Port \d+ is taken .* --port NUMBER"\.\n$/, 3));
  }
  expect(await jsonOf('serve', '--stop')).toEqual({ stopped: false });
  const { baseUrl } = await jsonOf('serve', '--detach', '--port', '0', '--allow-host', 'Box');
  expect(await locateRelay()).toMatchObject({ baseUrl });
  expect(configFile.read().hosts).toEqual(['box']);
  expect(await command('serve')).toMatchObject(refusal('already running'));
});

test('several that start the relay at once share one, which ends with its config folder', async () => {
  const [first, ...others] = await Promise.all([jsonOf('serve', '--detach'), ensureRelay(), ensureRelay()]);
  expect(others).toEqual([await jsonOf('token'), await locateRelay()]);
  expect(others[0].baseUrl).toBe(first.baseUrl);
  rmSync(join(home, 'tokens.json'));
  await vi.waitFor(() => expect(fetch(first.baseUrl)).rejects.toThrow(), { timeout: 20_000, interval: 200 });
});
