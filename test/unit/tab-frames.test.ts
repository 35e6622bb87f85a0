import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { hold } from '../../src/background/ports';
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

function browserEvent() {
  const listeners = new Set();
  return {
    addListener: (each) => listeners.add(each),
    removeListener: (each) => listeners.delete(each),
    emit(message) {
      for (const listener of listeners) listener(message);
    },
  };
}

/** A restored tab. As the real one, its content script connects only if it has no port, and speaks once. */
function restoredTab(access = 'allowed') {
  const tab = new Tab(1, { enterAgain: () => frames.enterAll(false) }, { access, origin: ORIGIN });
  const frames = new TabFrames(tab, { allowsUrl: () => true });
  const page = { hasPort: false, refuses: false, injections: 0, dial };
  /** Gives the function with which the background takes the port, once it has started. */
  function dial() {
    const [onMessage, onDisconnect] = [browserEvent(), browserEvent()];
    const sender = { frameId: 0, url: `${ORIGIN}/` };
    const port = { name: `${FRAME_PORT}doc`, sender, onMessage, onDisconnect };
    const takeHeld = hold(port);
    page.hasPort = true;
    onMessage.emit({ type: 'stirred', header });
    return () => frames.accept(port, takeHeld());
  }
  browser.scripting.executeScript = async ({ files }) => {
    if (files[0] !== '/frame.js') return;
    page.injections++;
    if (page.refuses) throw new Error('Frame with ID 0 was removed.');
    if (!page.hasPort) dial()();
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

test('what a page says before the background has started is heard', async () => {
  const { page, wait } = restoredTab();
  setTimeout(page.dial(), 300);
  expect(await wait()).toEqual(['entered', 300]);
  expect(page.injections).toBe(0);
});

test('a port that hangs up before the background has started is not taken', () => {
  const port = { onMessage: browserEvent(), onDisconnect: browserEvent() };
  const takeHeld = hold(port);
  port.onMessage.emit({ type: 'stirred', header });
  port.onDisconnect.emit();
  expect(takeHeld()).toBeUndefined();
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
  setTimeout(() => page.dial()(), 1800);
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
