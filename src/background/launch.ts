// The set-up that `uiap-bridge open` asks for in a throwaway profile.
import browser from 'webextension-polyfill';
import { LAUNCH_FILE, type LaunchConfig, launchConfig } from '../protocol/launch';
import { siteOf } from '../protocol/url';
import type { SharedTabs } from './shared-tabs';
import type { AllowedSites } from './sites';

const LOADING_MS = 30_000;
const POPUP_WINDOW = { type: 'popup', width: 420, height: 680, focused: false } as const;

/** The ordinary build has no such file. */
export async function readLaunchConfig(): Promise<LaunchConfig | undefined> {
  const response = await fetch(browser.runtime.getURL(`/${LAUNCH_FILE}`)).catch(() => undefined);
  return response?.ok ? launchConfig.parse(await response.json()) : undefined;
}

/** Resolves once the page has loaded, or has failed to. */
export async function launch(
  { url, sites: allowed, popup }: LaunchConfig,
  sites: AllowedSites,
  tabs: SharedTabs,
): Promise<void> {
  for (const site of [siteOf(url) ?? [], allowed].flat()) await sites.allow(site);
  const [first] = await browser.tabs.query({ active: true, windowType: 'normal' });
  const { id = 0, windowId = 0 } = first ?? (await browser.tabs.create({}));
  if (popup) {
    await browser.windows.create({ ...POPUP_WINDOW, url: browser.runtime.getURL('/popup.html') });
    // Firefox gives a new window the focus whatever it is told.
    await browser.windows.update(windowId, { focused: true });
  }
  const tab = await tabs.shareAndLoad(id, url);
  const until = Date.now() + LOADING_MS;
  while (tab.isLoading && Date.now() < until) await tab.stirring(until);
}
