// The set-up that `uiap-bridge open` asks for in a throwaway profile.
import browser from 'webextension-polyfill';
import { LAUNCH_FILE, type LaunchConfig, launchConfig } from '../protocol/launch';
import { siteOf } from '../protocol/url';
import type { SiteRules } from './person/sites';
import type { SharedTabs } from './tabs/shared-tabs';

const LOADING_MS = 30_000;
const POPUP_WIDTH = 400;

/** The ordinary build has no such file. */
export async function readLaunchConfig(): Promise<LaunchConfig | undefined> {
  const response = await fetch(browser.runtime.getURL(`/${LAUNCH_FILE}`)).catch(() => undefined);
  return response?.ok ? launchConfig.parse(await response.json()) : undefined;
}

/** The two windows share the room of the one, so that neither hides the other. */
async function openPopupBeside(windowId: number): Promise<void> {
  const { left = 0, top, width = 0, height } = await browser.windows.get(windowId);
  const pageWidth = Math.max(width - POPUP_WIDTH, POPUP_WIDTH);
  const { id = 0 } = await browser.windows.create({ type: 'popup', url: browser.runtime.getURL('/popup.html') });
  // Chrome refuses a place that is mostly off the screen. The window then stays where it opened.
  await browser.windows.update(id, { left: left + pageWidth, top, width: POPUP_WIDTH, height }).catch(() => {});
  await browser.windows.update(windowId, { width: pageWidth, focused: true });
}

/** Resolves once the page has loaded, or has failed to. */
export async function launch(
  { url, sites: allowed, popup }: LaunchConfig,
  sites: SiteRules,
  tabs: SharedTabs,
): Promise<void> {
  for (const site of [siteOf(url) ?? [], allowed].flat()) await sites.allow(site, 'always');
  const [first] = await browser.tabs.query({ active: true, windowType: 'normal' });
  const { id = 0, windowId = 0 } = first ?? (await browser.tabs.create({}));
  if (popup) await openPopupBeside(windowId);
  const tab = await tabs.shareAndLoad(id, url);
  const until = Date.now() + LOADING_MS;
  while (tab.isLoading && Date.now() < until) await tab.stirring(until);
}
