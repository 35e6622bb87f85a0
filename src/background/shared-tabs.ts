import type { Runtime, WebNavigation } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import { DISMISSAL } from '../messaging/frame';
import type { BackgroundToPopup } from '../messaging/popup';
import { siteOf } from '../protocol/url';
import type { Store } from '../runtime/ports';
import { Tab } from '../runtime/tab/tab';
import type { AllowedSites } from './sites';
import { controlsOf } from './tab-controls';
import { placeOf, TabFrames } from './tab-frames';

/** The load was stopped or became a download, and the old page is still there. Chrome's word, and Firefox's numbers. */
const ABANDONED = /ERR_ABORTED|2152398850|2153578529|2147500036/;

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
    for (const tabId of (stored as number[] | undefined) ?? []) {
      const url = await browser.tabs.get(tabId).then(
        (tab) => tab.url ?? '',
        () => undefined,
      );
      if (url !== undefined) this.#add(tabId, url);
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
  async shareAndLoad(tabId: number, url: string): Promise<Tab> {
    const { tab } = this.#add(tabId, '');
    await this.#save();
    tab.setLeaving(true);
    await tab.controls.navigate(url);
    return tab;
  }

  async stop(tabId: number): Promise<void> {
    const frames = this.#tabs.get(tabId);
    if (!frames) return;
    this.#tabs.delete(tabId);
    frames.tab.close();
    frames.leave(true);
    await this.#save();
  }

  accept(port: Runtime.Port): void {
    const frames = this.#tabs.get(port.sender?.tab?.id ?? -1);
    if (frames) frames.accept(port);
    else port.postMessage(DISMISSAL);
  }

  leaving({ tabId, frameId }: WebNavigation.OnBeforeNavigateDetailsType): void {
    if (frameId === 0) this.#tabs.get(tabId)?.tab.setLeaving(true);
  }

  committed({ tabId, frameId, url, transitionType, transitionQualifiers }: WebNavigation.OnCommittedDetailsType): void {
    const frames = this.#tabs.get(tabId);
    if (!frames) return;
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

  #add(tabId: number, url: string): TabFrames {
    const frames = new TabFrames(new Tab(tabId, controlsOf(tabId), placeOf(url, this.sites)), this.sites);
    this.#tabs.set(tabId, frames);
    return frames;
  }

  async #save(): Promise<void> {
    await Promise.all([this.store.set({ tabs: [...this.#tabs.keys()] }), this.sites.setSharing(this.#tabs.size > 0)]);
    this.onChange();
  }
}
