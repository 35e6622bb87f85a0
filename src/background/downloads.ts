import type { Downloads } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import type { Tab } from '../runtime/tab/tab';

/** The browser does not say which tab a download is from, so it goes by where the tab is and was going. */
function isFrom(tab: Tab, { url, referrer }: Downloads.DownloadItem): boolean {
  const origins = [...tab.frames.values()].map(({ header }) => header.origin);
  return (
    url === tab.destination ||
    url.startsWith('data:') ||
    [url, referrer ?? ''].some((each) => origins.includes(URL.parse(each)?.origin ?? ''))
  );
}

/** Tells the shared tab that a download is from, once the file has a name. Chrome gives that after the start. */
export async function tellDownload(id: number, tabs: Tab[]): Promise<void> {
  const [item] = tabs.length > 0 ? await browser.downloads.search({ id }) : [];
  const fileName = item?.filename.split(/[\\/]/).at(-1);
  if (!item || !fileName) return;
  for (const tab of tabs) {
    if (!isFrom(tab, item)) continue;
    tab.emit({ type: 'download', id, fileName });
    // Firefox does not always say that the navigation has ended.
    tab.setLeaving(false);
  }
}
