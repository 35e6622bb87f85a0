// The person's press on Share.
import type { Tabs } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import type { ShareRefusal } from '../../messaging/popup';
import { siteOf } from '../../protocol/url';
import type { Bridge } from '../bridge';
import { Refused } from './refused';
import type { SiteRules } from './sites';

/** The name of the shortcut in the manifest. */
export const SHARE_COMMAND = 'share';

export function hasHostAccess(): Promise<boolean> {
  return browser.permissions.contains({ origins: ['<all_urls>'] });
}

/** The tab that the person is looking at. The popup may be in a window of its own. */
export async function activeTab(): Promise<Tabs.Tab | undefined> {
  const [focused] = await browser.tabs.query({ active: true, lastFocusedWindow: true, windowType: 'normal' });
  const all = focused ? [focused] : await browser.tabs.query({ active: true, windowType: 'normal' });
  return all.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0];
}

export function shareability(
  url: string | undefined,
  isPermitted: boolean,
  sites: SiteRules,
): { site?: string; refusal?: ShareRefusal } {
  const site = url && /^https?:/.test(url) ? siteOf(url) : undefined;
  if (!isPermitted) return { site, refusal: 'no_host_access' };
  if (!site) return { refusal: 'restricted_page' };
  return sites.blocks(site) ? { site, refusal: 'blocked_site' } : { site };
}

/** Shares a tab and allows its site. */
export async function share({ tabs, sites, settings }: Bridge, tabId: number | undefined, rule: 'once' | 'always') {
  if (settings.isUnreadable) throw new Refused('unreadable_settings');
  const tab = tabId === undefined ? await activeTab() : await browser.tabs.get(tabId).catch(() => undefined);
  const { site, refusal } = shareability(tab?.url, await hasHostAccess(), sites);
  if (refusal || !site || tab?.id === undefined) throw new Refused(refusal ?? 'restricted_page');
  await sites.allow(site, 'once');
  if (!(await tabs.share(tab.id, tab.url ?? ''))) throw new Refused('restricted_page');
  await sites.allow(site, rule);
}
