import browser from 'webextension-polyfill';
import type { Tab } from '../../runtime/tab/tab';

const LOADING_MS = 10_000;
const PREFIX = 'arrival-';

/**
 * Marks the document that `url` is about to load as an action's, so that a dialog in its first script does not
 * freeze it. Within one origin, the page that is left does that. The mark goes by address, so it is kept brief.
 */
export async function expectArrival(tab: Tab, url: string): Promise<void> {
  const { protocol, hostname, pathname, origin } = new URL(url);
  if (origin === tab.top?.header.origin) return;
  const id = PREFIX + crypto.randomUUID();
  const matches = [`${protocol}//${hostname}${pathname}*`];
  const script = {
    id,
    js: ['arrival.js'],
    matches,
    runAt: 'document_start' as const,
    world: 'MAIN' as const,
    persistAcrossSessions: false,
  };
  const { loads } = tab;
  const end = () => {
    stopListening();
    clearTimeout(timer);
    browser.scripting.unregisterContentScripts({ ids: [id] }).catch(() => {});
  };
  const stopListening = tab.listen(() => tab.loads > loads && (tab.top || tab.place.access !== 'allowed') && end());
  const timer = setTimeout(end, LOADING_MS);
  // An address that is no valid pattern loads unmarked.
  await browser.scripting.registerContentScripts([script]).catch(end);
}

/** Those of an earlier background, which died before it could end them. */
export async function forgetArrivals(): Promise<void> {
  const all = await browser.scripting.getRegisteredContentScripts();
  const ids = all.map(({ id }) => id).filter((id) => id.startsWith(PREFIX));
  if (ids.length > 0) await browser.scripting.unregisterContentScripts({ ids });
}
