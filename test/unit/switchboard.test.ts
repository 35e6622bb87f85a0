import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Author } from '../../src/protocol/envelope';
import { defaults } from '../../src/protocol/limits';
import { EventPool } from '../../src/relay/event-pool';
import { relayLimits } from '../../src/relay/limits';
import { newSwitchboard } from '../../src/relay/server';
import { HELLO, LINK_HELLO } from '../support/fake-extension';
import { check } from '../support/properties';

const author = new Author({ role: 'bridge', id: 'test' });
const never = new AbortController().signal;

let board;

beforeEach(() => {
  vi.useFakeTimers();
  board = newSwitchboard();
});
afterEach(() => {
  board.close();
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
});

/** Links a browser that answers each request with its own name, unless it is frozen. */
function dial(browser, ...sessionIds) {
  const { sessionId } = browser.endpoint.answer(author.request('session.initialize', LINK_HELLO), undefined);
  const socket = new AbortController();
  const requests = browser.endpoint.events(sessionId, socket.signal);
  const post = (item) => browser.endpoint.answer(author.request('x.link.batch', { items: [item] }), sessionId);
  const link = { heard: [], isFrozen: false, hangUp: () => socket.abort() };
  requests.watch(() =>
    queueMicrotask(() => {
      for (const frame of requests.read(link.heard.length, Infinity) ?? []) {
        const { ref, message } = JSON.parse(String(frame).match(/^data: (.*)$/m)[1]).payload;
        link.heard.push(message.type);
        if (!link.isFrozen)
          post({ is: 'answer', ref, message: author.response(message, 'x.done', { by: browser.name }) });
      }
    }),
  );
  post({ is: 'status', sessionIds, sharing: true });
  return link;
}

/** The name of the browser that answered, or the fault. */
const ask = (sessionId, type = 'x.say', payload = {}) =>
  board.answer(author.request(type, payload), sessionId).then(
    ({ payload }) => payload.by,
    (fault) => fault,
  );
const initialize = (browser) => ask(undefined, 'session.initialize', { ...HELLO, browser });

async function afterHold(promise) {
  await vi.advanceTimersByTimeAsync(relayLimits.holdMs);
  return promise;
}

describe('with several browsers', () => {
  let work, home;

  beforeEach(() => {
    [work, home] = [board.add({ name: 'Chrome at work' }), board.add({ name: 'Chrome at home' })];
  });

  test('a session goes to its own browser, and a new one only by name', async () => {
    dial(work, 'w');
    dial(home, 'h');
    const answers = await Promise.all([ask('h'), ask('w'), initialize(' WORK')]);
    expect(answers).toEqual([home.name, work.name, work.name]);
    for (const name of [undefined, '', 'chrome', 'Firefox']) {
      expect(await initialize(name)).toMatchObject({
        code: 'bad_request',
        detail: { browsers: [work.name, home.name] },
      });
    }
  });

  test('the first to dial does not get a session that names none', async () => {
    const early = initialize();
    dial(work);
    dial(home);
    expect((await early).code).toBe('bad_request');
  });

  test('one that stays away leaves no doubt, but is not stood in for', async () => {
    dial(work);
    dial(home, 'h').hangUp();
    const away = { code: 'runtime_unavailable', detail: { delivery: 'none', browsers: [home.name] } };
    const answers = await afterHold(Promise.all([initialize(), initialize('home'), ask('h')]));
    expect(answers).toMatchObject([work.name, away, away]);
  });

  test('a session is gone only when every browser has told its own', async () => {
    dial(work, 'w');
    const stream = board.events('s', never).catch(({ status }) => status);
    expect(await afterHold(Promise.all([ask('s'), stream]))).toMatchObject([{ code: 'runtime_unavailable' }, 503]);
    dial(home);
    expect([await ask('s'), await board.events('s', never)]).toMatchObject([{ code: 'unknown_session' }, undefined]);
  });
});

test('held requests go on in order when the link is back, and one that was refused never does', async () => {
  const browser = board.add({ name: 'A', sessionIds: ['s'] });
  await afterHold(ask('s', 'x.refused'));
  const held = [ask('s', 'x.first'), ask('s', 'x.second')];
  const { heard } = dial(browser, 's');
  await Promise.all([...held, ask('s', 'x.third')]);
  expect(heard).toEqual(['x.first', 'x.second', 'x.third']);
});

test('an idle link stays, while a frozen one does not show as connected and is given up', async () => {
  const browser = board.add({ name: 'A' });
  const link = dial(browser, 's');
  await vi.advanceTimersByTimeAsync(100 * defaults.heartbeatMs);
  expect(await browser.status()).toMatchObject({ connected: true, sharing: true, sessions: 1 });
  link.isFrozen = true;
  const pending = ask('s');
  expect(await afterHold(browser.status())).toMatchObject({ connected: false, silent: true, sharing: false });
  await vi.advanceTimersByTimeAsync(4 * defaults.heartbeatMs);
  expect(await pending).toMatchObject({ code: 'runtime_unavailable', detail: { delivery: 'unknown' } });
});

describe('limits', () => {
  const times = (length, make) => Array.from({ length }, make);
  const over = (limit) => ({ code: 'rate_limited', detail: { limit, delivery: 'none' } });

  test('a session that floods is slowed, and no other', async () => {
    dial(board.add({ name: 'A' }), 'flood', 'calm');
    for (let n = 0; n < relayLimits.requestBurst; n++) expect(await ask('flood')).toBe('A');
    expect([await ask('flood'), await ask('calm')]).toMatchObject([over('requestsPerSecond'), 'A']);
    vi.advanceTimersByTime(1);
    expect(await ask('flood')).toBe('A');
  });

  test('requests that wait are counted for each session and in all', async () => {
    const link = dial(board.add({ name: 'A' }), 'a', 'b', 'c');
    link.isFrozen = true;
    const waiting = times(relayLimits.openRequestsPerSession, () => ask('a'));
    expect(await ask('a')).toMatchObject(over('openRequestsPerSession'));
    waiting.push(...times(relayLimits.openRequestsPerSession, () => ask('b')));
    expect(await ask('c')).toMatchObject(over('openRequests'));
    link.hangUp();
    await Promise.all(waiting);
    dial(board.browsers[0], 'a');
    expect(await ask('a')).toBe('A');
  });

  test('a stream that closes makes room for another', async () => {
    dial(board.add({ name: 'A' }), 's');
    const streams = times(relayLimits.streamsPerSession, () => new AbortController());
    await Promise.all(streams.map(({ signal }) => board.events('s', signal)));
    await expect(board.events('s', never)).rejects.toMatchObject(over('streamsPerSession'));
    streams[0].abort();
    expect(await board.events('s', new AbortController().signal)).toBeDefined();
  });

  test("kept events fit their shared room, and a quiet session's stay", () => {
    const room = 50_000;
    const steps = fc.array(fc.tuple(fc.nat(3), fc.nat(9000), fc.boolean()), { maxLength: 80, size: 'max' });
    const property = fc.property(steps, (steps) => {
      const pool = new EventPool(room);
      const [quiet, ...logs] = times(5, () => pool.open());
      pool.append(quiet, author.event('x.note', {}, 's'));
      for (const [index, length, ends] of steps) {
        pool.append(logs[index], author.event('x.note', { text: 'x'.repeat(length) }, 's'));
        expect(logs[index].size.events).toBeGreaterThan(0);
        expect(logs.reduce((sum, { size }) => sum + size.bytes, 0)).toBeLessThanOrEqual(room);
        if (ends && index === 0) pool.free(logs.splice(0, 1, pool.open())[0]);
      }
      expect(quiet.size.events).toBe(1);
    });
    check(property);
  });
});
