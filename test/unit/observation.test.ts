import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Observation } from '../../src/runtime/observation';
import { Frame } from '../../src/runtime/tab/frame';
import { Tab } from '../../src/runtime/tab/tab';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const origin = 'https://garden.example';
const header = { version: 0, route: { url: `${origin}/`, title: '' }, origin, loading: false, frames: [] };

function silentTab() {
  const tab = new Tab(1, {}, { access: 'allowed', origin });
  const calls = [];
  tab.attach(new Frame('doc', true, header, (call) => calls.push(call)));
  const observe = () => new Observation(tab, () => {}).start({ maxElements: 10 }).catch((error) => error);
  const reply = (message) => tab.receive(tab.top, { id: calls.at(-1).id, header, ...message });
  return { calls, observe, reply };
}

test('observing a frozen page fails, and the page is let go when it wakes', async () => {
  const { calls, observe, reply } = silentTab();
  const started = observe();
  await vi.runAllTimersAsync();
  expect(await started).toMatchObject({ code: 'runtime_unavailable', message: expect.stringMatching(/not answer/) });
  reply({ type: 'answer', value: { instanceIds: [], scopeIds: [] } });
  await vi.runAllTimersAsync();
  expect(calls.at(-1)).toMatchObject({ method: 'observe', params: { on: false } });
});

test('a failed start is tried anew', async () => {
  const { calls, observe, reply } = silentTab();
  const started = observe();
  reply({ type: 'problem', error: { code: 'internal_runtime_error', message: 'Broken' } });
  expect((await started).message).toBe('Broken');
  void observe();
  expect(calls.filter(({ params }) => params.on)).toHaveLength(2);
});
