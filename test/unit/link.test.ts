import { afterEach, expect, test, vi } from 'vitest';
import { BindingClient } from '../../src/binding/client';
import { limits } from '../../src/protocol/limits';
import { Agent } from '../support/agent';
import { FakeExtension, linkedRelay, notesOf, testRelay } from '../support/fake-extension';

const realFetch = fetch;
const range = (length) => Array.from({ length }, (_, index) => index);

afterEach(() => {
  vi.restoreAllMocks();
});

async function connected(options = {}) {
  const { relay, extension } = await linkedRelay(options);
  const agent = await Agent.connect(relay);
  return { relay, extension, agent, sessionId: agent.session.sessionId };
}

/** Passes each batch that the link posts through `intercept`. */
function interceptBatches(intercept) {
  vi.spyOn(globalThis, 'fetch').mockImplementation((url, init) => {
    const message = JSON.parse(init.body ?? '{}');
    const send = () => realFetch(url, init);
    return message.type === 'x.link.batch' ? intercept(message.payload.items, send) : send();
  });
}

test('it keeps dialling until a relay is there', async () => {
  const gone = await testRelay();
  await gone.close();
  const dials = vi.spyOn(globalThis, 'fetch');
  const extension = new FakeExtension(gone.baseUrl, gone.linkToken);
  await expect.poll(() => dials.mock.settledResults[0]?.type).toBe('rejected');
  await testRelay({ ...gone, port: Number(new URL(gone.baseUrl).port) });
  await extension.connected();
  expect(extension.states).toEqual(['connecting', 'unreachable', 'connected']);
});

test('a slow request holds up no later one', async () => {
  const { extension, agent } = await connected();
  const finishers = [];
  extension.reply = (message) =>
    new Promise((resolve) => finishers.push(() => resolve(extension.author.response(message, message.type, {}))));
  const slow = agent.send('x.slow');
  await expect.poll(() => finishers).toHaveLength(1);
  const quick = agent.send('x.quick');
  await expect.poll(() => finishers).toHaveLength(2);
  finishers[1]();
  expect((await quick).type).toBe('x.quick');
  finishers[0]();
  expect((await slow).type).toBe('x.slow');
});

test("a quick action's acceptance, progress and result share one POST", async () => {
  const { extension, agent, sessionId } = await connected();
  const posts = [];
  interceptBatches((items, send) => {
    posts.push(items.map(({ message }) => message.payload.n));
    return send();
  });
  extension.reply = (message) => {
    extension.note(sessionId, { n: 'progress' }, false);
    setTimeout(() => extension.note(sessionId, { n: 'result' }));
    return extension.author.response(message, 'action.accepted', { n: 'accepted' });
  };
  await agent.send('action.request');
  expect(posts).toEqual([['progress', 'accepted', 'result']]);
});

test('nothing is posted before the host has secured it', async () => {
  const { extension, sessionId } = await connected();
  const steps = [];
  extension.secure = () => new Promise((resolve) => setTimeout(() => resolve(steps.push('secured')), 20));
  interceptBatches((_, send) => steps.push('posted') && send());
  await extension.note(sessionId, { n: 1 });
  expect(steps).toEqual(['secured', 'posted']);
});

test('progress goes out by itself when nothing follows', async () => {
  const { extension, agent, sessionId } = await connected();
  await extension.note(sessionId, { n: 1 }, false);
  expect(await agent.event('x.note')).toEqual({ n: 1 });
});

test('a flood arrives in order, one POST at a time', async () => {
  const { extension, agent, sessionId } = await connected();
  const overlaps = [];
  let underWay = 0;
  interceptBatches((_, send) => {
    overlaps.push(underWay++);
    return send().finally(() => underWay--);
  });
  for (const n of range(3000)) {
    extension.note(sessionId, { n }, n % 7 === 0);
    if (n % 1200 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  await agent.event('x.note', ({ n }) => n === 2999);
  expect(notesOf(agent)).toEqual(range(3000));
  expect(new Set(overlaps)).toEqual(new Set([0]));
});

test.each(['batch', 'acknowledgement'])('an event whose %s was lost arrives once', async (lost) => {
  const { extension, agent, sessionId } = await connected();
  let isFirst = true;
  interceptBatches(async (_, send) => {
    if (!isFirst) return send();
    isFirst = false;
    if (lost === 'acknowledgement') await send();
    throw new TypeError('fetch failed');
  });
  await extension.note(sessionId, { n: 1 });
  expect(extension.states).toEqual(['connecting', 'connected', 'connecting', 'connected']);
  extension.note(sessionId, { n: 2 });
  await agent.event('x.note', ({ n }) => n === 2);
  expect(notesOf(agent)).toEqual([1, 2]);
});

test('an answer for the old link is not passed off on the new one', async () => {
  const { relay, extension } = await linkedRelay();
  const finishers = [];
  extension.handle = ({ message }) =>
    new Promise((resolve) => finishers.push(() => resolve(extension.author.response(message, 'x.done', {}))));
  const client = new BindingClient(relay);
  const [first, second] = [extension.author.request('x.one', {}), extension.author.request('x.two', {})];
  const lost = client.send(first);
  await expect.poll(() => finishers).toHaveLength(1);
  extension.link.stop();
  await lost;
  extension.link.start();
  await extension.connected(2);
  const answer = client.send(second);
  await expect.poll(() => finishers).toHaveLength(2);
  for (const finish of finishers) finish();
  expect((await answer).correlationId).toBe(second.id);
});

test('the last events of a session that ended while the link was down still arrive', async () => {
  const { extension, agent, sessionId } = await connected();
  extension.link.stop();
  const acknowledged = extension.note(sessionId, { n: 1 });
  extension.end(sessionId);
  extension.link.start();
  await acknowledged;
  expect(await agent.event('x.note')).toEqual({ n: 1 });
  await expect(agent.listen()).rejects.toMatchObject({ status: 404 });
});

test('while the link is down the queue is bounded, and progress is dropped before results', async () => {
  const { extension, agent, sessionId } = await connected();
  extension.link.stop();
  extension.note(sessionId, { n: 'result' });
  const last = limits.keptEvents + 500;
  for (const n of range(last + 1)) extension.note(sessionId, { n }, false);
  extension.link.start();
  await agent.event('x.note', ({ n }) => n === last);
  expect(notesOf(agent)[0]).toBe('result');
  expect(agent.events.length).toBeLessThanOrEqual(limits.keptEvents);
});

test('a stream that falls silent is given up', async () => {
  const relay = await testRelay({ heartbeatMs: 20 });
  vi.spyOn(globalThis, 'fetch').mockImplementation(async (url, init) => {
    const response = await realFetch(url, init);
    return init.method === 'POST'
      ? response
      : new Response(response.body.pipeThrough(new TransformStream({ transform() {} })));
  });
  const extension = new FakeExtension(relay.baseUrl, relay.linkToken);
  await extension.connected(2);
  expect(extension.states.slice(0, 4)).toEqual(['connecting', 'connected', 'connecting', 'connected']);
});

test('heartbeats keep an idle link open', async () => {
  const { extension } = await linkedRelay({ heartbeatMs: 100 });
  await new Promise((resolve) => setTimeout(resolve, 700));
  expect(extension.states).toEqual(['connecting', 'connected']);
});

test('an answer too large for any batch becomes an error, and the link goes on', async () => {
  const { extension, agent } = await connected();
  extension.reply = (message) =>
    extension.author.response(message, 'x.text', { text: 'x'.repeat(message.payload.size) });
  expect((await agent.send('x.get', { size: limits.linkBodyBytes })).payload.message).toContain('too large');
  expect((await agent.send('x.get', { size: 5_000_000 })).payload.text).toHaveLength(5_000_000);
});

test('a batch that the relay cannot read is not sent for ever', async () => {
  const { extension, agent, sessionId } = await connected();
  const complaint = vi.spyOn(console, 'error').mockImplementation(() => {});
  extension.link.emit({ sessionId }, true);
  await extension.connected(2);
  await extension.note(sessionId, { n: 1 });
  expect(await agent.event('x.note')).toEqual({ n: 1 });
  expect(complaint).toHaveBeenCalledOnce();
});
