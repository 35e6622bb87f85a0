import { expect, onTestFinished, test, vi } from 'vitest';
import { bareResult } from '../../src/runtime/actions/outcome';
import { Journal } from '../../src/runtime/journal';
import { MemoryStore } from '../support/memory-store';

test('old results are forgotten, across restarts too, but never an open action', async () => {
  const store = new MemoryStore({ tabs: [1] });
  await new Journal(store).write('open', { stage: 'dispatched' });
  for (const life of ['a', 'b', 'c']) {
    const journal = new Journal(store);
    journal.load(await store.getAll(), () => true);
    for (let at = 0; at < 1000; at++) {
      await journal.write(life + at, { stage: 'dispatched' });
      journal.note(life + at, { stage: 'told' });
    }
    await journal.write('open', { stage: 'dispatched' });
  }
  const handles = new Journal(store).load(await store.getAll(), () => true).map(([handle]) => handle);
  expect(handles.length).toBeLessThanOrEqual(2202);
  expect(handles).toEqual(expect.arrayContaining(['open', 'c999']));
});

test('an acceptance that could not be stored is held back until a closing background would be gone', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const journal = new Journal({ set: () => Promise.reject(new Error('No service worker')) });
  const told = vi.fn();
  journal.note('first', { stage: 'accepted' });
  void journal.secure('acceptances').then(told);
  await vi.advanceTimersByTimeAsync(100);
  expect(told).not.toHaveBeenCalled();
  await vi.runAllTimersAsync();
  expect(told).toHaveBeenCalledOnce();
});

test('a bare result keeps the verdict and nothing of the page', () => {
  const page = { text: 'tulip' };
  const bare = bareResult({
    status: 'failed',
    sideEffectState: 'unknown',
    returnValue: page,
    metadata: page,
    resolvedTarget: page,
    verification: { passed: false, observed: [page], missing: [page] },
    error: { code: 'verification_failed', message: 'tulip', detail: page },
  });
  expect(bare).toMatchObject({ status: 'failed', sideEffectState: 'unknown', error: { code: 'verification_failed' } });
  expect(JSON.stringify(bare)).not.toContain('tulip');
});
