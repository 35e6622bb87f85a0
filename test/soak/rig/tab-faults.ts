// What can befall a tab, done by the browser's own means.
import { setTimeout as sleep } from 'node:timers/promises';
import { inFirefox } from '../../support/background';
import type { Rig } from './rig';
import { until } from './until';

const CRASH_MS = 5000;

function processOf({ browser }: Rig, tabId: number): Promise<number> {
  const tabs = `ChromeUtils.importESModule('resource://gre/modules/ExtensionParent.sys.mjs').ExtensionParent.apiManager.global.tabTracker`;
  return inFirefox(browser, `${tabs}.getTab(${tabId}).linkedBrowser.frameLoader.remoteTab.osPid`);
}

export async function crash(rig: Rig, tabId: number): Promise<void> {
  if (rig.name === 'firefox') return void process.kill(await processOf(rig, tabId), 'SIGKILL');
  const attempt = async () => {
    const session = await rig.attachToTab(tabId);
    await new Promise((resolve) => {
      session.once('Inspector.targetCrashed', resolve);
      session.send('Page.crash').catch(() => {});
    });
    session.detach().catch(() => {});
    return true;
  };
  // DevTools may never answer for a tab that is between two pages.
  await until('the crash', () => Promise.race([attempt(), sleep(CRASH_MS)]), 30_000);
}

/** Gives the thawing. Firefox does not freeze tabs, so there the tab's process is stopped. */
export async function freeze(rig: Rig, tabId: number): Promise<() => Promise<void>> {
  if (rig.name === 'firefox') {
    const pid = await processOf(rig, tabId);
    process.kill(pid, 'SIGSTOP');
    return async () => void process.kill(pid, 'SIGCONT');
  }
  const session = await rig.attachToTab(tabId);
  await session.send('Page.setWebLifecycleState', { state: 'frozen' });
  return async () => {
    await session.send('Page.setWebLifecycleState', { state: 'active' });
    await session.detach();
  };
}

/** Brings the person's own tab to the front. */
export async function hide({ person }: Rig): Promise<void> {
  await person.evaluate('chrome.tabs.getCurrent().then(({ id }) => chrome.tabs.update(id, { active: true }))');
}

/** Only a tab in the background can be discarded. Gives its id, which Chrome may change. */
export async function discard(rig: Rig, tabId: number): Promise<number> {
  const { person } = rig;
  await hide(rig);
  return until('the discarding', async () => {
    const { id = tabId } = (await person.call<{ id?: number } | undefined>('tabs.discard', tabId)) ?? {};
    return (await person.call<{ discarded: boolean }>('tabs.get', id)).discarded ? id : 0;
  });
}

/** Resolves as the page begins to block. */
export async function block({ person }: Rig, tabId: number, ms: number): Promise<void> {
  await person.inPage(
    tabId,
    `const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => { for (const end = Date.now() + ${ms}; Date.now() < end; ); };
    port2.postMessage(0);`,
  );
}

/** Goes to `url` and back. Returns whether the page came out of the back/forward cache. */
export async function leaveAndReturn({ person }: Rig, tabId: number, url: string): Promise<boolean> {
  const isAway = `return location.href === '${url}' && document.readyState === 'complete'`;
  await person.inPage(tabId, 'window.wasLeft = true');
  await person.call('tabs.update', tabId, { url });
  await until(url, () => person.inPage(tabId, isAway), 10_000);
  await person.inPage(tabId, 'setTimeout(() => history.back())');
  const how = `return location.href !== '${url}' && (window.wasLeft ? 'cached' : 'loaded')`;
  return (await until('the way back', () => person.inPage(tabId, how), 10_000)) === 'cached';
}
