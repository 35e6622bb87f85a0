import type { Runtime, WebNavigation } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import { DISMISSAL } from '../messaging/frame';
import type { BackgroundToPopup } from '../messaging/popup';
import { siteOf } from '../protocol/url';
import type { Store } from '../runtime/ports';
import { Tab } from '../runtime/tab/tab';
import { expectArrival } from './arrival';
import type { AllowedSites } from './sites';
import { controlsOf } from './tab-controls';
import { placeOf, TabFrames } from './tab-frames';

/** The load was stopped or became a download, and the old page is still there. Chrome's word, and Firefox's numbers. */
const ABANDONED = /ERR_ABORTED|2152398850|2153578529|2147500036/;

const ERROR_PAGE = /^about:(?:\w*error|blocked)/;

/** The tabs that the person has shared. Nothing of ours runs in any other. */
export class SharedTabs {
  readonly #tabs = new Map<number, TabFrames>();

  constructor(
    private readonly store: Store,
    private readonly sites: AllowedSites,
    private readonly onChange: () => void,
  ) {}

  list(): Tab[] {
    return [...this.#tabs.values()].map(({ tab }) => tab);
  }

  async restore(stored: unknown): Promise<void> {
    for (const { tabId, openerId = -1 } of (stored as { tabId: number; openerId?: number }[] | undefined) ?? []) {
      const tab = await browser.tabs.get(tabId).catch(() => undefined);
      if (tab) this.#add(tabId, tab.url ?? '', this.#tabs.get(openerId)?.tab);
    }
    await this.#save();
  }

  /** Call it last in starting up: a frame that connects sooner says its first word before anyone listens. */
  reenter(): void {
    for (const frames of this.#tabs.values()) void frames.enterAll();
  }

  /** Shares a tab and allows its site. Gives the reason where that cannot be done. */
  async share(tabId: number): Promise<BackgroundToPopup['shareRefusal']> {
    if (!(await browser.permissions.contains({ origins: ['<all_urls>'] }))) return 'no_host_access';
    const { url = '' } = await browser.tabs.get(tabId);
    const site = /^https?:/.test(url) ? siteOf(url) : undefined;
    if (!site) return 'restricted_page';
    await this.sites.allow(site);
    await this.stop(tabId);
    const frames = this.#add(tabId, url);
    await Promise.all([frames.enterAll(), this.#save()]);
    if (frames.tab.place.access !== 'restricted') return undefined;
    await this.stop(tabId);
    return 'restricted_page';
  }

  /** Shares a tab and then loads a page in it, so that our hooks come before the page's scripts. */
  async shareAndLoad(tabId: number, url: string, opener?: Tab): Promise<Tab> {
    const { tab } = this.#add(tabId, '', opener);
    await this.#save();
    tab.setLeaving(true);
    opener?.emit({ type: 'opened', tab });
    await tab.controls.navigate(url);
    return tab;
  }

  /** A tab that a shared one opens is shared too, under the same site rule. */
  async opened({ sourceTabId, tabId, url }: WebNavigation.OnCreatedNavigationTargetDetailsType): Promise<void> {
    const opener = this.#tabs.get(sourceTabId)?.tab;
    if (!opener || this.#tabs.has(tabId)) return;
    const { tab } = this.#add(tabId, '', opener);
    tab.setLeaving(true);
    opener.emit({ type: 'opened', tab });
    await this.#save();
    // Its page may have come before we heard of the tab.
    const top = await browser.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => null);
    const hasPage = top?.url && (top.url !== 'about:blank' || url === 'about:blank');
    if (tab.loads === 0 && hasPage) this.#tabs.get(tabId)?.committed(0, top.url, false);
  }

  /** The person's Stop, which also ends the sharing of the tabs opened from this one. */
  async stop(tabId: number): Promise<void> {
    await Promise.all([
      ...this.list()
        .filter(({ opener }) => opener?.id === tabId)
        .map(({ id }) => this.stop(id)),
      this.remove(tabId),
    ]);
  }

  async remove(tabId: number): Promise<void> {
    const frames = this.#tabs.get(tabId);
    if (!frames) return;
    this.#tabs.delete(tabId);
    frames.tab.close();
    frames.tab.controls.driver?.detach();
    frames.leave(true);
    await this.#save();
  }

  accept(port: Runtime.Port): void {
    const frames = this.#tabs.get(port.sender?.tab?.id ?? -1);
    if (frames) frames.accept(port);
    else port.postMessage(DISMISSAL);
  }

  leaving({ tabId, frameId, url }: WebNavigation.OnBeforeNavigateDetailsType): void {
    const tab = this.#tabs.get(tabId)?.tab;
    if (!tab || frameId !== 0 || ERROR_PAGE.test(url)) return;
    tab.destination = url;
    tab.setLeaving(true);
  }

  committed({ tabId, frameId, url, transitionType, transitionQualifiers }: WebNavigation.OnCommittedDetailsType): void {
    const frames = this.#tabs.get(tabId);
    // A new tab is blank before its page comes.
    if (!frames || (url === 'about:blank' && frameId === 0 && frames.tab.loads === 0)) return;
    // Firefox shows a failure as a page of its own, which may come after the next load has begun.
    const isErrorPage =
      ERROR_PAGE.test(url) ||
      (url === frames.failedUrl && frames.tab.place.access === 'failed' && url !== frames.tab.destination);
    if (frameId === 0 && isErrorPage) {
      if (frames.tab.place.access !== 'failed') frames.failed(frames.tab.destination ?? url, 'refused by the browser');
      return;
    }
    const isPosted =
      transitionType === 'reload'
        ? frames.tab.place.isPosted
        : transitionType === 'form_submit' && !transitionQualifiers.includes('server_redirect');
    frames.committed(frameId, url, isPosted ?? false);
    if (frameId === 0) this.onChange();
  }

  /** A move within the document ends a navigation too. */
  stayed({ tabId, frameId }: { tabId: number; frameId: number }): void {
    if (frameId === 0) this.#tabs.get(tabId)?.tab.setLeaving(false);
  }

  failed({ tabId, frameId, url, error = '' }: WebNavigation.OnErrorOccurredDetailsType & { error?: string }): void {
    if (frameId !== 0) return;
    if (ABANDONED.test(error)) this.stayed({ tabId, frameId });
    else this.#tabs.get(tabId)?.failed(url, error);
  }

  #add(tabId: number, url: string, opener?: Tab): TabFrames {
    const controls = controlsOf(tabId, {
      expect: (address) => expectArrival(frames.tab, address),
      open: async (address) => {
        const { windowId } = await browser.tabs.get(tabId);
        const { id = -1 } = await browser.tabs.create({
          url: 'about:blank',
          active: false,
          windowId,
          openerTabId: tabId,
        });
        await this.shareAndLoad(id, address, frames.tab);
      },
    });
    const frames: TabFrames = new TabFrames(new Tab(tabId, controls, placeOf(url, this.sites), opener), this.sites);
    this.#tabs.set(tabId, frames);
    return frames;
  }

  async #save(): Promise<void> {
    await Promise.all([
      this.store.set({ tabs: this.list().map(({ id, opener }) => ({ tabId: id, openerId: opener?.id })) }),
      this.sites.setSharing(this.#tabs.size > 0),
    ]);
    this.onChange();
  }
}
