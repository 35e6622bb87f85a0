import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { TabFrames } from '../../src/background/tabs/tab-frames';
import { FRAME_PORT } from '../../src/messaging/frame';
import { Tab } from '../../src/runtime/tab/tab';

vi.mock('webextension-polyfill', () => ({
  default: { webNavigation: { getAllFrames: async () => [{ frameId: 0 }] }, scripting: {} },
}));

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const ORIGIN = 'https://garden.example';
const PATIENCE_MS = 20_000;
const header = { version: 0, route: { url: `${ORIGIN}/`, title: '' }, origin: ORIGIN, loading: false, frames: [] };

/** A restored tab. As the real one, its content script connects only if it has no port, and speaks once. */
function restoredTab(access = 'allowed') {
  const tab = new Tab(1, { enterAgain: () => frames.enterAgain() }, { access, origin: ORIGIN });
  const frames = new TabFrames(tab, { allowsUrl: () => true });
  const page = { hasPort: false, refuses: false, injections: 0, connect };
  function connect({ isHeard }) {
    const listeners = new Set();
    page.hasPort = true;
    frames.accept({
      name: `${FRAME_PORT}doc`,
      sender: { frameId: 0, url: `${ORIGIN}/` },
      onMessage: { addListener: (each) => listeners.add(each), removeListener: (each) => listeners.delete(each) },
      onDisconnect: { addListener() {}, removeListener() {} },
      disconnect: () => Object.assign(page, { hasPort: false }),
    });
    if (isHeard) for (const listener of listeners) listener({ type: 'stirred', header });
  }
  browser.scripting.executeScript = async ({ files }) => {
    if (files[0] !== '/frame.js') return;
    page.injections++;
    if (page.refuses) throw new Error('Frame with ID 0 was removed.');
    if (!page.hasPort) connect({ isHeard: true });
  };
  async function wait() {
    const began = Date.now();
    const ending = tab.entered(began + PATIENCE_MS).then(
      () => 'entered',
      ({ error }) => error.detail.reason,
    );
    const timed = ending.then((how) => [how, Date.now() - began]);
    await vi.advanceTimersByTimeAsync(PATIENCE_MS);
    return timed;
  }
  return { tab, frames, page, wait };
}

test('a page that connected before the background was listening is entered again', async () => {
  const { frames, page, wait } = restoredTab();
  page.connect({ isHeard: false });
  await frames.enterAll();
  expect(await wait()).toEqual(['entered', 1000]);
});

test('a page that was refused during a load that came to nothing is entered again', async () => {
  const { tab, frames, page, wait } = restoredTab();
  tab.setLeaving(true);
  page.refuses = true;
  await frames.enterAll();
  page.refuses = false;
  tab.setLeaving(false);
  expect(await wait()).toEqual(['entered', 1000]);
});

test('a new page gets its own second to connect', async () => {
  const { tab, page, wait } = restoredTab();
  setTimeout(() => tab.arrive(tab.place), 900);
  setTimeout(() => page.connect({ isHeard: true }), 1800);
  expect(await wait()).toEqual(['entered', 1800]);
  expect(page.injections).toBe(0);
});

test('the tries get rarer, and a refusal does not make the page a restricted one', async () => {
  const { page, wait } = restoredTab();
  page.refuses = true;
  expect(await wait()).toEqual(['unresponsive', PATIENCE_MS]);
  expect(page.injections).toBe(4);
});

test('a site that is not allowed is never entered', async () => {
  const { tab, page, wait } = restoredTab('not_allowed');
  tab.setLeaving(true);
  expect(await wait()).toEqual(['not_allowed', 2000]);
  expect(page.injections).toBe(0);
});
