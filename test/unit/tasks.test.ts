import { afterEach, expect, test, vi } from 'vitest';

/** The module, on a channel whose messages the test delivers or loses, and a scheduler that never runs a task. */
async function tasksOnFaultyBrowser() {
  const [sent, port1] = [[], {}];
  vi.stubGlobal(
    'MessageChannel',
    class {
      port1 = port1;
      port2 = { postMessage: (data) => sent.push({ data }) };
    },
  );
  vi.stubGlobal('scheduler', { postTask: () => new Promise(() => {}) });
  vi.resetModules();
  const tasks = await import('../../src/page/dom/tasks');
  return { ...tasks, deliver: () => port1.onmessage(sent.shift()), lose: () => sent.shift() };
}

afterEach(() => vi.unstubAllGlobals());

test('each callback has a task of its own, and a lost message leaves none behind', async () => {
  const { afterTask, deliver, lose } = await tasksOnFaultyBrowser();
  const ran = [];
  for (const name of ['a', 'b', 'c', 'd']) afterTask(() => ran.push(name));
  deliver();
  expect(ran).toEqual(['a']);
  lose();
  deliver();
  expect(ran).toEqual(['a', 'b', 'c']);
});

test('input goes on where the scheduler never runs its task', async () => {
  const { nextUrgentTask, deliver } = await tasksOnFaultyBrowser();
  const next = nextUrgentTask();
  deliver();
  await expect(next).resolves.toBeUndefined();
});
