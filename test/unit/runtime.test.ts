import { expect, test, vi } from 'vitest';
import { Author, PROFILE, VERSION } from '../../src/protocol/envelope';
import { limits } from '../../src/protocol/limits';
import { Prompts } from '../../src/runtime/prompts';
import { Runtime } from '../../src/runtime/runtime';
import { Frame } from '../../src/runtime/tab/frame';
import { Tab } from '../../src/runtime/tab/tab';
import { MemoryStore } from '../support/memory-store';
import { cancelled, failed, SUCCEEDED } from '../support/outcomes';

const ORIGIN = 'https://garden.example';
const author = new Author({ role: 'agent', id: 'test' });
const press = (value, more) => ({ actionId: 'ui.activate', target: { ref: { by: 'stableId', value } }, ...more });

/** A page on which every button works, but for "stuck", which never answers. */
function fakeTab(onPress, injectActions = async () => {}) {
  const tab = new Tab(1, { enterAgain() {} }, { access: 'allowed', origin: ORIGIN });
  const header = { version: 0, route: { url: `${ORIGIN}/`, title: '' }, origin: ORIGIN, loading: false, frames: [] };
  let prepared;
  const post = ({ id, method, params }) => {
    const answer = (value) => queueMicrotask(() => tab.receive(frame, { type: 'answer', id, value, header }));
    if (method === 'prepare') {
      prepared = params.target.ref.value;
      return answer({ effects: [], target: { role: 'button', name: prepared } });
    }
    if (method !== 'perform') return answer(null);
    onPress(prepared);
    const report = { watchId: params.watch.id, met: [], before: [], routes: [], newTabs: [], changes: {} };
    if (prepared !== 'stuck') answer({ report: { ...report, evidence: true, touched: true } });
  };
  const frame = new Frame('doc', true, header, post, injectActions);
  tab.attach(frame);
  return tab;
}

async function start({ sessionStore = new MemoryStore(), sessionId, injectActions, ...ports } = {}) {
  const [events, pressed] = [[], []];
  const tab = fakeTab((name) => pressed.push(name), injectActions);
  const audited = [];
  const person = {
    sites: { allows: () => true },
    strictness: () => 'risky',
    prompts: new Prompts(() => {}),
    audit: (entry) => audited.push(entry),
  };
  const runtime = new Runtime({
    outlet: { emit: async (event) => void events.push(event), announce() {} },
    sessionStore,
    localStore: new MemoryStore(),
    person,
    controller: { name: 'Relay', approves: () => false },
    tabs: () => [tab],
    modes: ['semanticUi'],
    onChange() {},
    ...ports,
  });
  await runtime.restore();
  const offer = author.request('session.initialize', { supportedVersions: [VERSION], supportedProfiles: [PROFILE] });
  sessionId ??= (await runtime.handle(offer)).payload.sessionId;
  const post = async (message) => (await runtime.handle(message, sessionId)).payload;
  const send = (type, payload = {}) => post(author.request(type, payload, sessionId));
  const result = ({ actionHandle }) =>
    vi.waitUntil(
      () =>
        events.find(({ type, payload }) => type === 'action.result' && payload.actionHandle === actionHandle)?.payload,
      { timeout: 10_000, interval: 5 },
    );
  return {
    runtime,
    tab,
    events,
    audited,
    prompts: person.prompts,
    sessionStore,
    sessionId,
    pressed,
    post,
    send,
    result,
    act: (payload) => send('action.request', payload),
  };
}

test('actions run in order of arrival, and a repeated request id does nothing', async () => {
  const { post, pressed, result } = await start();
  const requests = [press('a', { idempotencyKey: 'k' }), press('b'), press('c')].map((each) =>
    author.request('action.request', each),
  );
  const answers = await Promise.all([...requests, requests[1]].map(post));
  expect(await Promise.all(answers.map(result))).toMatchObject(Array(4).fill(SUCCEEDED));
  expect(answers[3]).toEqual(answers[1]);
  expect(pressed).toEqual(['a', 'b', 'c']);
});

test('nothing is dispatched that the journal did not take', async () => {
  const { act, sessionStore, pressed, result } = await start();
  sessionStore.set = () => Promise.reject(new Error('Quota exceeded'));
  expect(await result(await act(press('a')))).toMatchObject(failed('internal_runtime_error'));
  expect(pressed).toEqual([]);
});

test('a queued action can expire or be cancelled, and those behind it keep waiting', async () => {
  const { act, send, pressed, result } = await start();
  const waiting = await act({ actionId: 'x.handoff', args: { note: 'Wait' } });
  const [expiring, unwanted, last] = [
    await act(press('a', { timeoutMs: 1 })),
    await act(press('b')),
    await act(press('c')),
  ];
  await send('action.cancel', unwanted);
  expect(await result(expiring)).toMatchObject({ ...cancelled('expired'), sideEffectState: 'none' });
  expect(await result(unwanted)).toMatchObject({ ...cancelled('agent'), sideEffectState: 'none' });
  expect(pressed).toEqual([]);
  await send('action.cancel', waiting);
  await result(last);
  expect(pressed).toEqual(['c']);
});

test("only the person's answer grants", async () => {
  const { prompts, act, send, pressed, result } = await start();
  const action = await act(press('a', { args: { dialog: { accept: true } } }));
  const prompt = await vi.waitUntil(() => prompts.list()[0]);
  expect((await send('action.confirmation.grant', action)).code).toBe('permission_denied');
  expect(pressed).toEqual([]);
  prompts.answer(prompt.id, { agreed: true });
  expect(await result(action)).toMatchObject(SUCCEEDED);
});

test('after a restart, open actions end truly and a resent request does not run', async () => {
  const first = await start();
  const request = author.request('action.request', press('stuck'));
  const [dispatched, queued] = [await first.post(request), await first.act(press('b'))];
  await vi.waitUntil(() => first.pressed.length > 0);
  await first.runtime.secure('acceptances');

  const second = await start({ sessionStore: first.sessionStore.copy(), sessionId: first.sessionId });

  expect(await second.result(dispatched)).toMatchObject(failed('internal_runtime_error', 'unknown'));
  expect(await second.result(queued)).toMatchObject({ ...cancelled('restarted'), sideEffectState: 'none' });
  expect(await second.post(request)).toEqual(dispatched);
  await second.result(await second.act(press('c')));
  expect(second.pressed).toEqual(['c']);
});

test('an action that has touched nothing is in the journal once the runtime is secured', async () => {
  const first = await start();
  const action = await first.act(press('a', { args: { dialog: { accept: true } } }));
  await first.runtime.secure('acceptances');

  const second = await start({ sessionStore: first.sessionStore.copy(), sessionId: first.sessionId });

  expect(await second.result(action)).toMatchObject(cancelled('restarted'));
});

test('ending a session cancels its actions', async () => {
  const { act, send, result } = await start();
  const action = await act({ actionId: 'x.handoff', args: { note: 'Wait' } });
  await send('session.terminate');
  expect(await result(action)).toMatchObject(cancelled('session_ended'));
  expect((await send('session.ping')).code).toBe('unknown_session');
});

test.each([
  ['action.request', { actionId: 'ui.enterText', args: { text: 5 } }, 'bad_request'],
  ['action.cancel', { actionHandle: 'act_none' }, 'bad_request'],
  ['session.resume', { resumeToken: 'wrong' }, 'permission_denied'],
  ['web.state.get', {}, 'runtime_unavailable'],
  ['web.dance', {}, 'unknown_message_type'],
])('%s with %j and no tab gets %s', async (type, payload, code) => {
  const { send } = await start({ tabs: () => [] });
  expect((await send(type, payload)).code).toBe(code);
});

const RISKY = { args: { dialog: { accept: true } } };
const controls = (events) => events.filter(({ type }) => type === 'x.control').map(({ payload }) => payload.state);

function hold({ runtime, tab }, state) {
  tab.hold = state;
  runtime.heed(tab);
  tab.wake();
}

test('a pause holds every action, even an approved one, until the person resumes', async () => {
  const world = await start();
  const { act, prompts, events, pressed, result } = world;
  const [approved, queued] = [await act(press('a', RISKY)), await act(press('b'))];
  const prompt = await vi.waitUntil(() => prompts.list()[0]);
  hold(world, 'paused');
  prompts.answer(prompt.id, { agreed: true });
  await vi.waitUntil(() => events.some(({ payload }) => payload.detail?.reason === 'paused'));
  expect(pressed).toEqual([]);
  hold(world, undefined);
  expect([await result(approved), await result(queued)]).toMatchObject([SUCCEEDED, SUCCEEDED]);
  hold(world, 'paused');
  expect(await result(await act(press('c', { timeoutMs: 20 })))).toMatchObject(cancelled('paused'));
  expect([pressed, controls(events)]).toEqual([
    ['a', 'b'],
    ['paused', 'resumed', 'paused'],
  ]);
});

test('taking over cancels what waits, and closes the tab to reading too', async () => {
  const world = await start();
  const { act, send, prompts, pressed, result } = world;
  const actions = [await act(press('a', RISKY)), await act(press('b'))];
  await vi.waitUntil(() => prompts.list()[0]);
  hold(world, 'taken_over');
  for (const action of actions) expect(await result(action)).toMatchObject(cancelled('taken_over'));
  for (const refusal of [await send('web.state.get'), await act(press('c')), await act({ actionId: 'x.tabs.list' })])
    expect(refusal).toMatchObject({ code: 'runtime_unavailable', detail: { reason: 'taken_over' } });
  expect([pressed, prompts.list()]).toEqual([[], []]);
});

test('an action for a tab that was stopped never lands in another', async () => {
  const elsewhere = [];
  const [own, other] = [
    fakeTab(() => {}),
    Object.assign(
      fakeTab((name) => elsewhere.push(name)),
      { id: 2 },
    ),
  ];
  let tabs = [other, own];
  const { runtime, act, events, result } = await start({ tabs: () => tabs });
  await result(await act(press('a')));
  tabs = [other];
  own.loss = 'stopped';
  runtime.heed(own);
  expect(await act(press('b'))).toMatchObject({ code: 'runtime_unavailable', detail: { reason: 'stopped' } });
  await result(await act({ actionId: 'x.tabs.select', args: { tabId: 2 } }));
  await result(await act(press('c')));
  expect([elsewhere, controls(events)]).toEqual([['c'], ['stopped']]);
});

test('the audit log gets each step with its decision, and no arguments', async () => {
  const { act, prompts, audited, result } = await start();
  const typing = { ...press('a'), actionId: 'ui.enterText', args: { text: 'tulip' } };
  const batch = await act({ actionId: 'x.batch', args: { steps: [typing, press('b', RISKY), press('c', RISKY)] } });
  for (const agreed of [true, false]) prompts.answer((await vi.waitUntil(() => prompts.list()[0])).id, { agreed });
  await result(batch);
  const common = { controller: 'Relay', agent: 'test', site: 'garden.example' };
  expect(audited).toMatchObject([
    { ...common, actionId: 'ui.enterText', target: { name: 'a' }, decision: 'not_needed', status: 'succeeded' },
    { ...common, target: { name: 'b' }, decision: 'approved', sideEffectState: 'applied' },
    { ...common, target: { name: 'c' }, decision: 'denied', status: 'cancelled', sideEffectState: 'none' },
  ]);
  expect(JSON.stringify(audited)).not.toContain('tulip');
});

test('past the limits on what may wait, a request is refused by name and the session goes on', async () => {
  const { act, send } = await start();
  await act({ actionId: 'x.handoff', args: { note: 'Wait' } });
  const large = { ...press('a'), actionId: 'ui.enterText', args: { text: 'x'.repeat(limits.textLength) } };
  for (const [payload, most] of [
    [large, limits.queuedBytes],
    [press('a'), limits.queuedActions],
  ]) {
    let answer = {};
    for (let count = 0; count <= limits.queuedActions && !answer.code; count++) answer = await act(payload);
    expect(answer).toMatchObject({ code: 'rate_limited', message: expect.stringContaining(String(most)) });
  }
  expect(await send('session.terminate')).toEqual({});
});

test('a request past the limit of prompts is refused before the agent hears of it', async () => {
  const { prompts, act, result, events } = await start();
  const untilAnswered = (answer) => answer;
  for (let id = 0; id < limits.pendingPrompts; id++) void prompts.show({ id }, () => {}, untilAnswered);
  expect(await result(await act(press('a', RISKY)))).toMatchObject(cancelled('limit'));
  expect(events.map(({ type }) => type)).not.toContain('action.confirmation.request');
  expect(prompts.list()).toHaveLength(limits.pendingPrompts);
});

test('a document gets the script that acts once, and again only if the browser refused it', async () => {
  const injectActions = vi.fn().mockRejectedValueOnce(new Error('The frame is busy')).mockResolvedValue([]);
  const { act, result, pressed } = await start({ injectActions });
  expect(injectActions).not.toHaveBeenCalled();
  for (const name of ['a', 'b']) expect(await result(await act(press(name)))).toMatchObject(SUCCEEDED);
  expect(pressed).toEqual(['a', 'b']);
  expect(injectActions).toHaveBeenCalledTimes(2);
});
