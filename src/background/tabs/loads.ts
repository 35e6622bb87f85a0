// What the browser's navigation events say of a shared tab.
import type { WebNavigation } from 'webextension-polyfill';
import type { TabFrames } from './tab-frames';

/** The load was stopped or became a download, and the old page is still there. Chrome's word, and Firefox's numbers. */
const ABANDONED = /ERR_ABORTED|2152398850|2153578529|2147500036/;

const ERROR_PAGE = /^about:(?:\w*error|blocked)/;

export function leaving({ tab }: TabFrames, { frameId, url }: WebNavigation.OnBeforeNavigateDetailsType): void {
  if (frameId !== 0 || ERROR_PAGE.test(url)) return;
  tab.destination = url;
  tab.setLeaving(true);
}

/** Returns whether it brought a real page. */
export function committed(frames: TabFrames, details: WebNavigation.OnCommittedDetailsType): boolean {
  const { frameId, url, transitionType, transitionQualifiers } = details;
  const { place, loads, destination } = frames.tab;
  // A new tab is blank before its page comes.
  if (url === 'about:blank' && frameId === 0 && loads === 0) return false;
  // Firefox shows a failure as a page of its own, which may come after the next load has begun.
  const isErrorPage =
    ERROR_PAGE.test(url) || (url === frames.failedUrl && place.access === 'failed' && url !== destination);
  if (frameId === 0 && isErrorPage) {
    if (place.access !== 'failed') frames.failed(destination ?? url, 'refused by the browser');
    return false;
  }
  const isPosted =
    transitionType === 'reload'
      ? place.isPosted
      : transitionType === 'form_submit' && !transitionQualifiers.includes('server_redirect');
  const isSummoned = !/^(?:link|form_submit)$/.test(transitionType) || transitionQualifiers.includes('forward_back');
  frames.committed(frameId, url, { isPosted, isSummoned });
  return true;
}

/** A move within the document ends a navigation too. */
export function stayed({ tab }: TabFrames, { frameId }: { frameId: number }): void {
  if (frameId === 0) tab.setLeaving(false);
}

export function failed(
  frames: TabFrames,
  { frameId, url, error = '' }: { frameId: number; url: string; error?: string },
): void {
  if (ABANDONED.test(error)) stayed(frames, { frameId });
  else if (frameId === 0) frames.failed(url, error);
}
