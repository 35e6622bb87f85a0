import { afterEach, expect, test, vi } from 'vitest';
import { IdempotencyKeys } from '../../src/runtime/idempotency';
import { MemoryStore } from '../support/memory-store';

const REQUEST = { actionId: 'ui.enterText', args: { text: 'tulip', clear: true } };
const outcome = (status, sideEffectState) => ({
  status,
  sideEffectState,
  verification: { observed: [] },
  returnValue: { value: 'tulip' },
});
const DONE = outcome('succeeded', 'applied');

afterEach(() => vi.useRealTimers());

async function keysIn(store = new MemoryStore()) {
  const keys = new IdempotencyKeys(store);
  await keys.load();
  return keys;
}

async function use(keys, key, result) {
  const claim = await keys.claim(key, REQUEST);
  await claim.journal();
  claim.release(result);
}

test('a key replays its result, whatever the order of the args, and refuses others', async () => {
  const keys = await keysIn();
  await use(keys, 'k', DONE);
  const again = await keys.claim('k', { ...REQUEST, args: { clear: true, text: 'tulip' } });
  expect(again.replay()).toMatchObject({ ...DONE, metadata: { replayed: true } });
  await expect(keys.claim('k', { ...REQUEST, args: { text: 'rose' } })).rejects.toMatchObject({ code: 'bad_request' });
});

test('an unknown outcome refuses a retry, and a failure without effect frees the key', async () => {
  const keys = await keysIn();
  await use(keys, 'unknown', outcome('failed', 'unknown'));
  await use(keys, 'harmless', outcome('failed', 'none'));
  expect((await keys.claim('unknown', REQUEST)).replay().error.code).toBe('unsafe_retry_refused');
  expect((await keys.claim('harmless', { actionId: 'ui.focus' })).replay()).toBeUndefined();
});

test('a second holder waits for the first', async () => {
  const keys = await keysIn();
  const first = await keys.claim('k', REQUEST);
  const second = await keys.claim('k', REQUEST);
  const replayed = second.turn.then(second.replay);
  await first.journal();
  first.release(DONE);
  expect(await replayed).toMatchObject(DONE);
});

test('keys outlive a restart, and storage holds neither key nor args', async () => {
  const store = new MemoryStore();
  const keys = await keysIn(store);
  await use(keys, 'tulip-order', DONE);
  await (await keys.claim('open', REQUEST)).journal();
  expect(JSON.stringify(store.items)).not.toContain('tulip');
  const later = await keysIn(store.copy());
  expect((await later.claim('tulip-order', REQUEST)).replay().status).toBe('succeeded');
  expect((await later.claim('open', REQUEST)).replay().error.code).toBe('unsafe_retry_refused');
});

test('a key lasts an hour, even behind one that was claimed earlier and used later', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const pass = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);
  const keys = await keysIn();
  const slow = await keys.claim('slow', REQUEST);
  await use(keys, 'quick', DONE);
  pass(30);
  slow.release(DONE);
  pass(31);
  expect((await keys.claim('quick', REQUEST)).replay()).toBeUndefined();
  expect((await keys.claim('slow', REQUEST)).replay()).toMatchObject(DONE);
});
