// How the toolbar and the page show that a tab is shared.
import browser from 'webextension-polyfill';
import type { Hold } from '../../messaging/popup';
import { words } from './words';

type Sharing = Hold | 'shared';

const SIGNS: Record<Sharing, { toolbar: string; marker: string; colour: string }> = {
  shared: { toolbar: 'toolbarShared', marker: 'markerShared', colour: '#1d4ed8' },
  paused: { toolbar: 'toolbarPaused', marker: 'markerPaused', colour: '#92400e' },
  taken_over: { toolbar: 'toolbarTakenOver', marker: 'markerTakenOver', colour: '#334155' },
};

/** A user style sheet puts no node in the page, is beyond the page's own styles, and goes with the extension. */
function marker(tabId: number, sharing: Sharing) {
  const { marker: key, colour } = SIGNS[sharing];
  const declarations = `all: initial; content: ${JSON.stringify(words(key))}; position: fixed; top: 0; left: 50%;
    translate: -50%; z-index: 2147483647; padding: 1px 10px 3px; border-radius: 0 0 8px 8px; background: ${colour};
    color: #fff; font: 600 11px/14px system-ui, sans-serif; white-space: nowrap; pointer-events: none;
    box-shadow: 0 0 0 1px #fff9;`;
  const css = `@media screen { html::after { ${declarations.replaceAll(';', ' !important;')} } }`;
  return { target: { tabId }, css, origin: 'USER' as const };
}

/** Each tab's latest change of marker. Firefox would let a removal overtake a later insertion, so they take turns. */
const marking = new Map<number, Promise<unknown>>();

function mark(tabId: number, sharing: Sharing | undefined, earlier: Sharing[]): Promise<unknown> {
  const marked = Promise.allSettled([marking.get(tabId)])
    .then(() => Promise.allSettled(earlier.map((each) => browser.scripting.removeCSS(marker(tabId, each)))))
    .then(() => sharing && browser.scripting.insertCSS(marker(tabId, sharing)))
    .finally(() => marking.get(tabId) === marked && marking.delete(tabId));
  marking.set(tabId, marked);
  return marked;
}

/** Shows a tab's state, or without one that it is no longer shared. A page load takes the signs away. */
export async function showSharing(tabId: number, sharing: Sharing | undefined, mayBeMarked: boolean): Promise<void> {
  const name = sharing ? 'shared-' : '';
  // The tab may be gone, or on a page that takes no styles.
  await Promise.allSettled([
    browser.action.setIcon({ tabId, path: { 16: `/icon/${name}16.png`, 32: `/icon/${name}32.png` } }),
    browser.action.setTitle({ tabId, title: words(sharing ? SIGNS[sharing].toolbar : 'toolbarIdle') }),
    mark(tabId, sharing, mayBeMarked ? (Object.keys(SIGNS) as Sharing[]) : []),
  ]);
}
