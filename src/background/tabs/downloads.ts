import type { Downloads } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import type { Tab } from '../../runtime/tab/tab';

function couldBeFrom(origins: string[], { url, referrer = '' }: Downloads.DownloadItem): boolean {
  return url.startsWith('data:') || [url, referrer].some((each) => origins.includes(URL.parse(each)?.origin ?? ''));
}

/** Whether the person is at work in a tab that is not shared, and could have started it there. */
async function couldBeThePersons(item: Downloads.DownloadItem, shared: Tab[]): Promise<boolean> {
  const { focused, tabs = [] } = await browser.windows.getLastFocused({ populate: true });
  const { id, url = '' } = tabs.find(({ active }) => active) ?? {};
  const isOwnTab = /^https?:/.test(url) && !shared.some((tab) => tab.id === id);
  return focused && isOwnTab && couldBeFrom([new URL(url).origin], item);
}

/** Tells the shared tab that a download is from, once the file has a name. Chrome gives that after the start. */
export async function tellDownload(id: number, tabs: Tab[]): Promise<void> {
  const [item] = tabs.length > 0 ? await browser.downloads.search({ id }) : [];
  const fileName = item?.filename.split(/[\\/]/).at(-1);
  if (!item || !fileName) return;
  // The browser does not say which tab a download is from, so it goes by where each is and was going.
  const isInDoubt = await couldBeThePersons(item, tabs);
  for (const tab of tabs) {
    const origins = [...tab.frames.values()].map(({ header }) => header.origin);
    if (item.url !== tab.destination && (isInDoubt || !couldBeFrom(origins, item))) continue;
    tab.emit({ type: 'download', id, fileName });
    // Firefox does not always say that the navigation has ended.
    tab.setLeaving(false);
  }
}
