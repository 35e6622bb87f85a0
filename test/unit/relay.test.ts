import { describe, expect, test, vi } from 'vitest';
import { BindingClient } from '../../src/binding/client';
import { Author, MEDIA_TYPE } from '../../src/protocol/envelope';
import { Agent } from '../support/agent';
import { FakeExtension, LINK_HELLO, linkedRelay, notesOf, testRelay } from '../support/fake-extension';

const bridge = new Author({ role: 'bridge', id: 'test' });

const listening = (more = {}) => ({ signal: new AbortController().signal, onEvent() {}, ...more });

/** A link that posts only what the test tells it to. */
async function manualLink({ baseUrl, linkToken }) {
  const client = new BindingClient({ baseUrl, token: linkToken });
  const { sessionId } = await client.send(bridge.request('session.initialize', LINK_HELLO));
  await new Promise((onOpen, reject) => client.listen(sessionId, listening({ onOpen })).catch(reject));
  return { client, sessionId, batch: (...items) => bridge.request('x.link.batch', { items }, sessionId) };
}

test('each agent gets its own answers and events', async () => {
  const { relay, extension } = await linkedRelay();
  const agents = [await Agent.connect(relay), await Agent.connect(relay)];
  const answers = await Promise.all(agents.map((agent, n) => agent.send('x.say', { n })));
  for (const [n, agent] of agents.entries()) extension.note(agent.session.sessionId, { n });
  await Promise.all(agents.map((agent) => agent.event('x.note')));
  expect(answers.map(({ payload }) => payload.n)).toEqual([0, 1]);
  expect(agents.map(notesOf)).toEqual([[0], [1]]);
});

test("an ended session's stream delivers what is logged, ends and is gone", async () => {
  const { relay, extension } = await linkedRelay();
  const { client, session } = await Agent.connect(relay);
  const heard = [];
  const onOpen = () => {
    extension.note(session.sessionId, { n: 1 });
    extension.end(session.sessionId);
  };
  await client.listen(session.sessionId, listening({ onOpen, onEvent: ({ payload }) => heard.push(payload) }));
  expect(heard).toEqual([{ n: 1 }]);
  await expect(client.listen(session.sessionId, listening())).rejects.toMatchObject({ status: 404 });
});

test('after a restart an old cursor gets 410, and session.resumed brings one that works', async () => {
  const { relay, extension } = await linkedRelay();
  const agent = await Agent.connect(relay);
  const { sessionId } = agent.session;
  extension.note(sessionId, { n: 1 });
  await agent.event('x.note');
  await relay.close();
  await testRelay({ ...relay, port: Number(new URL(relay.baseUrl).port) });
  await extension.connected(2);
  await extension.note(sessionId, { n: 2 });

  await expect(agent.listen()).rejects.toMatchObject({ status: 410 });
  extension.reply = (message) => extension.author.response(message, 'session.resumed', {});
  agent.cursor = (await agent.send('session.resume')).payload.cursor;
  await extension.note(sessionId, { n: 3 });
  await agent.listen();
  await expect.poll(() => notesOf(agent)).toEqual([1, 3]);
});

test('it tells when a tab is first shared', async () => {
  const { relay, extension } = await linkedRelay();
  const onShared = vi.fn();
  relay.shared.then(onShared);
  await Agent.connect(relay);
  expect(onShared).not.toHaveBeenCalled();
  extension.sharing = true;
  extension.link.announce();
  await relay.shared;
});

describe('without a link', () => {
  test('a request is told what to do', async () => {
    await expect(Agent.connect(await testRelay())).rejects.toMatchObject({
      code: 'runtime_unavailable',
      message: expect.stringContaining('must open it'),
    });
  });

  test.each(['drops', 'is replaced'])('a request pending when it %s is answered, and not sent again', async (how) => {
    const { relay, extension } = await linkedRelay();
    const agent = await Agent.connect(relay);
    extension.reply = () => new Promise(() => {});
    const pending = agent.send('x.slow');
    await expect.poll(() => extension.requests).toHaveLength(2);

    if (how === 'drops') extension.link.stop();
    else await manualLink(relay);

    expect((await pending).payload).toMatchObject({ code: 'runtime_unavailable', detail: { delivery: 'unknown' } });
    extension.link.stop();
    const next = new FakeExtension(relay.baseUrl, relay.linkToken);
    next.sessionIds.add(agent.session.sessionId);
    await next.connected();
    await agent.send('x.later');
    expect(next.requests.map(({ message }) => message.type)).toEqual(['x.later']);
  });
});

describe('the two tokens', () => {
  test("the agents' can neither open nor use a link", async () => {
    const { relay, extension } = await linkedRelay();
    const asAgent = new BindingClient(relay);
    const opened = await asAgent.send(bridge.request('session.initialize', LINK_HELLO));
    expect(opened.payload.selectedExtensions).toEqual([]);

    const asLink = new BindingClient({ baseUrl: relay.baseUrl, token: relay.linkToken });
    const { sessionId } = await asLink.send(bridge.request('session.initialize', LINK_HELLO));
    await expect(asAgent.listen(sessionId, listening())).rejects.toMatchObject({ status: 404 });
    const posted = await asAgent.send(bridge.request('x.link.batch', { items: [] }, sessionId));
    expect(posted.payload.code).toBe('unknown_session');
    expect(extension.states).toEqual(['connecting', 'connected']);
  });

  test("the link's can neither open nor use an agent's session", async () => {
    const { relay, extension } = await linkedRelay();
    const { sessionId } = (await Agent.connect(relay)).session;
    const asLink = { baseUrl: relay.baseUrl, token: relay.linkToken };
    await expect(Agent.connect(asLink)).rejects.toMatchObject({ code: 'permission_denied' });
    const client = new BindingClient(asLink);
    expect((await client.send(bridge.request('session.ping', {}, sessionId))).payload.code).toBe('unknown_session');
    await expect(client.listen(sessionId, listening())).rejects.toMatchObject({ status: 404 });
    expect(extension.requests).toHaveLength(1);
  });

  test.each([
    ['chrome-extension://abc', 'linkToken', 200],
    ['moz-extension://1-2', 'linkToken', 200],
    ['chrome-extension://abc', 'token', 403],
    ['https://shop.example', 'linkToken', 403],
  ])('%s with the %s gets %i', async (origin, token, status) => {
    const relay = await testRelay();
    const headers = { origin, authorization: `Bearer ${relay[token]}`, 'content-type': MEDIA_TYPE };
    const body = JSON.stringify(bridge.request('session.initialize', LINK_HELLO));
    expect((await fetch(`${relay.baseUrl}/uiap/sessions`, { method: 'POST', headers, body })).status).toBe(status);
  });
});

describe('batches', () => {
  const status = (...sessionIds) => ({ is: 'status', sessionIds, sharing: false });
  const event = (n) => ({ is: 'event', message: bridge.event('x.note', { n }, 's') });

  test('a batch or an event that comes twice counts once', async () => {
    const relay = await testRelay();
    const { client, batch } = await manualLink(relay);
    const [empty, first] = [batch(status()), event(1)];
    for (const message of [empty, batch(status('s'), first), empty, batch(first, event(2))]) {
      expect((await client.send(message)).type).toBe('x.ack');
    }
    const heard = [];
    const onOpen = () => client.send(batch(status()));
    await new BindingClient(relay).listen('s', listening({ onOpen, onEvent: ({ payload }) => heard.push(payload.n) }));
    expect(heard).toEqual([1, 2]);
  });

  test('a link that was replaced can neither post nor listen again', async () => {
    const relay = await testRelay();
    const old = await manualLink(relay);
    await manualLink(relay);
    expect((await old.client.send(old.batch(status('s')))).payload.code).toBe('unknown_session');
    await expect(old.client.listen(old.sessionId, listening())).rejects.toMatchObject({ status: 404 });
  });
});
