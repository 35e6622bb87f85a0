import browser from 'webextension-polyfill';
import { Problem } from '../../protocol/problem';
import type { TabControls } from '../../runtime/ports';
import { cameraFor } from './camera';
import { driverFor } from './driver';

/** The page's own, for the function that is injected there. */
declare const history: { go(delta: number): void };

/** Chrome gives a tab that it has discarded no size until it is shown, and nothing in it could be pressed. */
export async function giveSize(tabId: number): Promise<void> {
  const { width, windowId } = await browser.tabs.get(tabId);
  if (width !== 0) return;
  const [shown] = await browser.tabs.query({ active: true, windowId });
  for (const id of [tabId, shown?.id ?? tabId]) await browser.tabs.update(id, { active: true });
}

export function controlsOf(tabId: number, own: Pick<TabControls, 'open' | 'expect' | 'enterAgain'>): TabControls {
  return {
    ...own,
    camera: cameraFor(tabId),
    driver: driverFor(tabId),
    close: () => browser.tabs.remove(tabId),
    async navigate(url) {
      await own.expect(url);
      await browser.tabs.update(tabId, { url });
    },
    async go(way, notAfter) {
      if (way === 'reload') return browser.tabs.reload(tabId);
      // Chrome's own Back skips the pages that a person never touched, which is all of an agent's.
      const inPage = {
        target: { tabId },
        func: (delta: number, last: number) => void setTimeout(() => Date.now() <= last && history.go(delta)),
        args: [way === 'back' ? -1 : 1, notAfter],
        injectImmediately: true,
      };
      await browser.scripting.executeScript(inPage).catch(async () => {
        await (way === 'back' ? browser.tabs.goBack(tabId) : browser.tabs.goForward(tabId)).catch(() => {
          throw new Problem('target_not_found', `The tab has no page to go ${way} to.`, { reason: 'malformed' });
        });
      });
    },
  };
}
