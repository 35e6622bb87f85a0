import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Controllers } from '../../src/background/controllers/controllers';
import { Settings } from '../../src/background/person/settings';
import { Prompts } from '../../src/runtime/prompts';
import { Agent } from '../support/agent';
import { MemoryStore } from '../support/memory-store';
import { command, jsonOf, scratchHome } from '../support/own-relay';

const REMOTE = { name: '', token: 'secret', sessionPath: '', messagePathTemplate: '', eventStreamPathTemplate: '' };

function extension() {
  const [localStore, sessionStore] = [new MemoryStore(), new MemoryStore()];
  const controllers = new Controllers(new Settings(localStore, {}, 'Chrome', () => {}), {
    localStore,
    sessionStore,
    person: { prompts: new Prompts(() => {}) },
    tabs: () => [],
    modes: [],
    status: () => ({ sharing: false }),
    onChange() {},
  });
  onTestFinished(() => Promise.all(controllers.list().map(({ config }) => controllers.revoke(config.id))));
  const states = () => expect.poll(() => controllers.list().map(({ state }) => state), { timeout: 10_000 });
  return { controllers, states, localStore, sessionStore };
}

/** Some other program, which notes what it is sent. */
async function stranger(port, status = 200) {
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(`${request.url} ${request.headers.authorization}`);
    response.writeHead(status).end('{"proof":"guess"}');
  }).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { heard, close, address: `127.0.0.1:${server.address().port}` };
}

async function relay() {
  const home = scratchHome();
  const free = await stranger(0);
  await free.close();
  const port = free.address.split(':')[1];
  mkdirSync(home);
  writeFileSync(join(home, 'config.json'), JSON.stringify({ format: 1, port: Number(port) }));
  const { code } = await jsonOf('pair');
  return { code, port };
}

test('a code is taken however it is typed, once, and revoking leaves nothing on either side', async () => {
  const { code, port } = await relay();
  const { controllers, states, localStore, sessionStore } = extension();
  await expect(controllers.pair('2222-2222', port)).rejects.toThrow('wrong_code');
  await controllers.pair(` ${code.toLowerCase().replace('-', ' – ')} `, `LOCALHOST:${port}/`);
  await states().toEqual(['connected']);
  await expect(extension().controllers.pair(code, port)).rejects.toThrow('expired_code');
  const agent = await Agent.connect({
    baseUrl: `http://127.0.0.1:${port}`,
    token: (await command('token')).out.trim(),
  });

  await controllers.revoke(controllers.list()[0].config.id);

  expect((await agent.send('session.ping')).payload.code).toBe('unknown_session');
  expect((await command('status')).out).not.toContain('Chrome');
  expect([localStore.items.settings.controllers, sessionStore.items]).toEqual([[], {}]);
}, 60_000);

test("a program that takes the relay's port is never sent the token", async () => {
  const { code, port } = await relay();
  const { controllers, states } = extension();
  await controllers.pair(code, port);
  await states().toEqual(['connected']);
  await command('serve', '--stop');
  await states().toEqual(['unreachable']);
  const { heard } = await stranger(port);
  await states().toEqual(['stranger']);
  const [{ config }] = controllers.list();
  expect(new Set(heard)).toEqual(new Set([`/x/proof Bearer ${config.pairingId}`]));
}, 60_000);

test('each mistake in pairing or adding a controller has its own refusal', async () => {
  const { controllers } = extension();
  const [other, refusing, gone] = await Promise.all([stranger(0), stranger(0, 401), stranger(0)]);
  await gone.close();
  const refusalOf = (attempt) => attempt.then(String, ({ refusal }) => refusal);
  const pair = (address, code = 'ABCD-EFGH') => refusalOf(controllers.pair(code, address));
  const add = (address, more) => refusalOf(controllers.addRemote({ ...REMOTE, address, ...more }));
  expect(await Promise.all([pair(other.address, 'ABC'), pair('127.0.0.1;80'), pair('127.0.0.1:99999')])).toEqual([
    'malformed_code',
    'bad_address',
    'bad_address',
  ]);
  for (const attempt of [pair, add]) {
    expect(await attempt('http://office.invalid')).toBe('insecure_address');
    expect(await attempt(gone.address)).toBe('unreachable');
    expect(await attempt(other.address)).toBe('not_a_controller');
  }
  expect(await add(refusing.address)).toBe('bad_token');
  expect(await add(other.address, { messagePathTemplate: '/messages' })).toBe('bad_path');
  expect(controllers.list()).toEqual([]);
});
