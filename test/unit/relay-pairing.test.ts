import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkProof } from '../../src/background/controllers/pairing';
import { BindingClient } from '../../src/binding/client';
import { readPairings } from '../../src/home/pairings';
import { ownTokens } from '../../src/home/tokens';
import { PAIR_PATH, PROOF_PATH } from '../../src/protocol/pairing';
import { relayLimits } from '../../src/relay/limits';
import { startOwnRelay } from '../../src/relay/own-relay';
import { Agent } from '../support/agent';
import { pairedExtension, post, scratchHome } from '../support/own-relay';

let home, relay, baseUrl, asAgent;

async function start(port) {
  relay = await startOwnRelay({ port });
  onTestFinished(relay.close);
}

beforeEach(async () => {
  home = scratchHome();
  await start(0);
  baseUrl = relay.baseUrl;
  asAgent = { baseUrl, token: ownTokens().agents };
});

const asOwner = (name, json) => post(`${baseUrl}/x/owner/${name}`, ownTokens().owner, json);
const redeem = (code, browserName = 'Chrome') => post(baseUrl + PAIR_PATH, code, { browserName });
const pairNew = async (name) => pairedExtension({ baseUrl, ...(await asOwner('mintCode')) }, name);
const proofFor = ({ id, key }) => checkProof({ baseUrl, pairingId: id, key }, AbortSignal.timeout(10_000));

async function restart() {
  await relay.close();
  await start(relay.port);
  // The first request may still go to a connection that the old relay had.
  await vi.waitFor(() => asOwner('codeState'));
}

describe('a code', () => {
  test('works once, however it is typed', async () => {
    const { id, code } = await asOwner('mintCode');
    expect(code).toMatch(/^\w{4}-\w{4}$/);
    const replies = await Promise.all([redeem(code.toLowerCase().replace('-', ' - ')), redeem(code)]);
    expect(replies.map(({ reason }) => reason).sort()).toEqual(['expired_code', undefined]);
    expect(await asOwner('codeState', { id })).toMatchObject({ state: 'paired', browserName: 'Chrome' });
  });

  test.each([
    [relayLimits.codeTries - 1, undefined],
    [relayLimits.codeTries, 'expired_code'],
  ])('after %i wrong tries is refused as %s', async (tries, reason) => {
    const { code } = await asOwner('mintCode');
    for (let n = 0; n < tries; n++) expect(await redeem('1111-1111')).toEqual({ status: 401, reason: 'wrong_code' });
    expect((await redeem(code)).reason).toBe(reason);
  });

  test('expires, and gives way to a newer one', async () => {
    const [older, newer] = [await asOwner('mintCode'), await asOwner('mintCode')];
    expect((await redeem(older.code)).reason).toBe('expired_code');
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.parse(newer.expiresAt));
    onTestFinished(() => clock.mockRestore());
    expect((await redeem(newer.code)).reason).toBe('expired_code');
  });

  test('is not spent by a request that fails', async () => {
    const { code } = await asOwner('mintCode');
    expect((await redeem(code, ' ')).status).toBe(400);
    writeFileSync(join(home, 'pairings.json'), '{');
    expect((await redeem(code)).status).toBe(500);
    rmSync(join(home, 'pairings.json'));
    expect((await redeem(code)).status).toBe(200);
  });
});

test("the owner's routes take no other token, and no route takes a web page", async () => {
  const { pairing } = await pairNew('Chrome');
  const { code } = await asOwner('mintCode');
  const { owner, agents } = ownTokens();
  for (const path of ['mintCode', 'reload', 'stop'].map((name) => `${baseUrl}/x/owner/${name}`)) {
    for (const token of [agents, pairing.token, code]) expect((await post(path, token)).status).toBe(401);
    expect((await post(path, owner, {}, { origin: 'chrome-extension://abc' })).status).toBe(403);
  }
  const origin = 'https://shop.example';
  for (const [path, token] of [
    [PAIR_PATH, code],
    [PROOF_PATH, pairing.id],
    ['/x/owner/mintCode', owner],
  ]) {
    expect((await post(baseUrl + path, token, { browserName: 'A' }, { origin })).status).toBe(403);
  }
  for (const path of ['/x/status', '/x/identity']) {
    expect((await fetch(baseUrl + path, { headers: { origin, authorization: `Bearer ${agents}` } })).status).toBe(403);
  }
  await expect(Agent.connect({ baseUrl, token: owner })).rejects.toMatchObject({ status: 401 });
});

test('names are kept apart, follow the browser, and survive a restart', async () => {
  const [first, second] = [await pairNew('Chrome'), await pairNew('chrome')];
  expect(second.pairing.browserName).toBe('chrome 2');
  first.told = { browserName: 'Work\u001b[2J' };
  first.link.announce();
  await expect.poll(() => readPairings().map(({ name }) => name)).toEqual(['Work [2J', 'chrome 2']);
  await restart();
  await proofFor(first.pairing);
  await expect(proofFor({ ...first.pairing, key: second.pairing.key })).rejects.toThrow();
});

test('the extension can revoke its pairing', async () => {
  const extension = await pairNew('Chrome');
  const agent = await Agent.connect(asAgent);
  await extension.link.leave().catch(() => {});
  expect(readPairings()).toEqual([]);
  await expect(proofFor(extension.pairing)).rejects.toMatchObject({ status: 401 });
  await expect.poll(() => extension.states.at(-1)).toBe('refused');
  expect((await agent.send('session.ping')).payload.code).toBe('unknown_session');
  await expect(Agent.connect(asAgent)).rejects.toMatchObject({ detail: { reason: 'not_paired' } });
});

test.each([
  ['kept', 'unknown_session'],
  ['lost', 'runtime_unavailable'],
])('after a restart with its notes %s, a session of no browser gets %s', async (notes, code) => {
  const extension = await pairNew('Chrome');
  const agent = await Agent.connect(asAgent);
  extension.link.stop();
  if (notes === 'lost') writeFileSync(join(home, 'sessions.json'), '');
  await restart();

  const stray = new BindingClient(asAgent).send(agent.author.request('session.ping', {}, 'nobody'));
  const answers = await Promise.all([agent.send('x.say'), stray]);
  expect(answers.map(({ payload }) => payload.code)).toEqual(['runtime_unavailable', code]);
  extension.link.start();
  expect((await agent.send('x.say')).type).toBe('x.echo');
});
