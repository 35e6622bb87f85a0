import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { byRole, connect } from '../../src/client';
import { Replica } from '../../src/client/replica';
import { Fault } from '../../src/protocol/fault';
import { check } from '../support/properties';
import { replicaOf } from '../support/replica';
import { ScriptedRelay } from '../support/scripted-relay';

const CLICK = { actionId: 'ui.activate', target: byRole('button', 'Go') };
const elapse = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const settled = (promise) => promise.catch((error) => error);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function start() {
  const relay = new ScriptedRelay();
  const client = await connect(relay.options);
  onTestFinished(() => client.detach());
  return { relay, client };
}

describe('an action', () => {
  test('takes its first result, even one that overtakes the acceptance', async () => {
    const { relay, client } = await start();
    relay.onAction = (handle) => {
      relay.emit('action.progress', { actionHandle: handle, stage: 'executing' });
      relay.finish(handle);
      relay.finish(handle, { status: 'failed' });
    };
    const onProgress = vi.fn();
    expect(await client.act(CLICK, { onProgress })).toMatchObject({ status: 'succeeded' });
    expect(onProgress).toHaveBeenCalledOnce();
  });

  test.each([
    ['is lost', () => Promise.reject(new Error('reset'))],
    ['never comes', () => new Promise(() => {})],
  ])('is sent again under the same id when its answer %s', async (_, fault) => {
    const { relay, client } = await start();
    relay.onAction = (handle) => relay.finish(handle);
    relay.beforeAnswer = vi.fn().mockImplementationOnce(fault);
    const result = client.act(CLICK);
    await elapse(11_000);
    expect(await result).toMatchObject({ status: 'succeeded' });
    const [first, second] = relay.sent('action.request');
    expect(second).toEqual(first);
    expect(relay.actions.size).toBe(1);
  });

  test('needs no acceptance when a result names its request, and takes no result of another', async () => {
    const { relay, client } = await start();
    relay.beforeAnswer = () => new Promise(() => {});
    const result = client.act(CLICK);
    await elapse();
    relay.emit('action.result', { actionHandle: 'act_0', status: 'failed' }, 'another');
    relay.emit('action.result', { actionHandle: 'act_1', status: 'succeeded' }, relay.sent('action.request')[0].id);
    expect(await result).toEqual({ actionHandle: 'act_1', status: 'succeeded' });
  });

  test('is never sent in another session, and says what is known when its own is gone', async () => {
    const { relay, client } = await start();
    relay.beforeAnswer = vi.fn().mockImplementationOnce(async () => {
      relay.sessions.clear();
      throw new Error('reset');
    });
    const maybe = settled(client.act(CLICK));
    await elapse(100);
    expect(await maybe).toMatchObject({ name: 'SessionLostError', outcome: 'unknown' });

    await client.capabilities();
    relay.sessions.clear();
    expect(await settled(client.act(CLICK))).toMatchObject({ name: 'SessionLostError', outcome: 'none' });
    expect(relay.actions.size).toBe(1);
  });

  test.each([0, 1])('gets the result that a restarted relay lost, after %i events', async (events) => {
    const { relay, client } = await start();
    if (events) relay.emit('x.note', {});
    const result = client.act(CLICK);
    await elapse();
    relay.cutStreams();
    relay.finish('act_1');
    relay.restart();
    await elapse(200);
    expect(await result).toMatchObject({ status: 'succeeded' });
  });

  test('waits for a person for hours, but not for a browser that is gone', async () => {
    const { relay, client } = await start();
    const onEnd = vi.fn();
    settled(client.act(CLICK)).then(onEnd);
    await elapse(2 * 3_600_000);
    expect(onEnd).not.toHaveBeenCalled();

    relay.isDown = true;
    await elapse(70_000);
    expect(onEnd).toHaveBeenCalledWith(expect.objectContaining({ name: 'SessionLostError', outcome: 'unknown' }));
    relay.isDown = false;
    await client.capabilities();
    expect(relay.sent('session.terminate')).toHaveLength(1);
  });

  test('that never reached the relay did nothing, and leaves the session as it was', async () => {
    const { relay, client } = await start();
    relay.isDown = true;
    const refused = settled(client.act(CLICK));
    await elapse(600_000);
    expect(await refused).toMatchObject({ name: 'ConnectionError', outcome: 'none' });
    relay.isDown = false;
    await client.capabilities();
    expect(relay.sent('session.initialize')).toHaveLength(1);
  });

  test('is cancelled by its signal, also before the acceptance, and is not sent after it', async () => {
    const { relay, client } = await start();
    const cancellation = new AbortController();
    relay.onAction = () => cancellation.abort();
    expect(await client.act(CLICK, cancellation)).toMatchObject({ status: 'cancelled' });
    await expect(client.act(CLICK, { signal: cancellation.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(relay.actions.size).toBe(1);
  });

  test.each([
    [() => true, ['action.confirmation.grant']],
    [() => false, ['action.confirmation.deny']],
    [() => Promise.reject(new Error()), ['action.confirmation.deny']],
    [() => {}, []],
  ])('answers a confirmation once, as the callback says (%#)', async (onConfirmation, answers) => {
    const { relay, client } = await start();
    void settled(client.act(CLICK, { onConfirmation }));
    await elapse();
    for (const _ of [1, 2]) relay.emit('action.confirmation.request', { actionHandle: 'act_1', confirmationId: 'c' });
    await elapse();
    const sent = relay.requests.filter(({ payload }) => payload.confirmationId === 'c');
    expect(sent.map(({ type }) => type)).toEqual(answers);
  });

  test('that is too large is refused unsent', async () => {
    const { relay, client } = await start();
    await expect(client.act({ ...CLICK, args: { text: 'a'.repeat(2 ** 24) } })).rejects.toThrow('16 MiB');
    expect(relay.sent('action.request')).toEqual([]);
  });

  test('that is refused throws the fault', async () => {
    const { relay, client } = await start();
    relay.replies['action.request'] = () => Promise.reject(new Fault('bad_request', 'No'));
    await expect(client.act(CLICK)).rejects.toMatchObject({ code: 'bad_request', message: 'No' });
  });
});

describe('the mirror', () => {
  const element = (instanceId) => ({ instanceId, documentId: 'd', role: 'text' });
  const graphOf = (revision, ...ids) => ({
    revision,
    route: { url: '', title: '' },
    documents: [],
    scopes: [],
    elements: ids.map(element),
  });
  const delta = (baseRevision, revision, id) => ({
    baseRevision,
    revision,
    ops: [{ op: 'upsert', element: element(id) }],
  });

  test('skips deltas of an earlier observation, and keeps those that overtake its base', async () => {
    const { relay, client } = await start();
    relay.replies['web.observe.start'] = () => {
      relay.emit('web.state.delta', delta('0', '1', 'old'));
      relay.emit('web.state.delta', delta('1', '2', 'b'));
      return { graph: graphOf('1', 'a') };
    };
    expect((await client.mirror()).graph).toEqual(graphOf('2', 'b', 'a'));
  });

  test.each([
    ['a gap', (relay) => relay.emit('web.state.delta', delta('5', '6', 'x'))],
    ['a restart', (relay) => relay.restart()],
    ['a stop', (relay) => relay.emit('web.observe.stopped', {})],
    ['the loss of its session', (relay) => [relay.sessions.clear(), relay.cutStreams()]],
  ])('takes a new base after %s, as soon as it can', async (_, fault) => {
    const { relay, client } = await start();
    relay.replies['web.observe.start'] = () => ({ graph: graphOf('1', 'a') });
    const mirror = await client.mirror();
    relay.emit('web.state.delta', delta('1', '2', 'b'));
    relay.replies['web.observe.start'] = () => Promise.reject(new Fault('runtime_unavailable', 'No tab'));
    fault(relay);
    await elapse(5000);
    expect(mirror.isLive).toBe(false);

    relay.replies['web.observe.start'] = () => ({ graph: graphOf('9', 'z') });
    const next = mirror.until(() => true);
    await elapse(1000);
    expect(await next).toEqual(graphOf('9', 'z'));
  });

  test('orders elements as a plain list would', () => {
    const id = fc.constantFrom(...'abcdef');
    return check(
      fc.property(fc.array(fc.tuple(id, fc.option(fc.nat())), { maxLength: 30 }), (moves) => {
        let expected = graphOf('1', 'a', 'b');
        const replica = new Replica(expected);
        for (const [instanceId, place] of moves) {
          const others = expected.elements.filter((each) => each.instanceId !== instanceId);
          const after = others[place % (others.length + 1)]?.instanceId;
          const ops = [
            place === null ? { op: 'remove', instanceId } : { op: 'upsert', element: element(instanceId), after },
          ];
          const payload = { baseRevision: '1', revision: '1', ops };
          expected = replicaOf(expected, [{ type: 'web.state.delta', payload }]);
          replica.apply(ops, '1');
          expect(replica.graph).toEqual(expected);
        }
      }),
    );
  });
});
