import type { Runtime, WebNavigation } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import { DISMISSAL } from '../../messaging/frame';
import type { Hold } from '../../messaging/popup';
import { limits } from '../../protocol/limits';
import type { Store } from '../../runtime/ports';
import { type Loss, Tab } from '../../runtime/tab/tab';
import { showSharing } from '../person/signs';
import type { SiteRules } from '../person/sites';
import { expectArrival, forgetArrivals } from './arrival';
import { committed } from './loads';
import { PageHooks } from './page-hooks';
import { controlsOf, giveSize } from './tab-controls';
import { placeOf, TabFrames } from './tab-frames';

interface StoredTab {
  tabId: number;
  openerId?: number | undefined;
  hold?: Hold | undefined;
  isPosted?: boolean | undefined;
}

interface TabsListener {
  onChange(): void;
  /** The tab's `hold` or `loss` has changed. */
  onControl(tab: Tab): void;
}

/** Chrome leaves the markers of an extension that it has updated or turned off. Shared tabs are among those kept awake. */
async function clearOldSigns(): Promise<void> {
  for (const { id = -1 } of await browser.tabs.query({ autoDiscardable: false })) void showSharing(id, undefined, true);
}

/** The tabs that the person has shared. Nothing is read in any other. */
export class SharedTabs {
  readonly #tabs = new Map<number, TabFrames>();
  readonly #hooks = new PageHooks();

  constructor(
    private readonly store: Store,
    private readonly sites: SiteRules,
    private readonly listener: TabsListener,
  ) {}

  list(): Tab[] {
    return [...this.#tabs.values()].map(({ tab }) => tab);
  }

  async restore(stored: unknown): Promise<void> {
    if (stored === undefined) await clearOldSigns();
    const kept = (stored as StoredTab[] | undefined) ?? [];
    const depthOf = (tab: StoredTab | undefined): number =>
      tab ? 1 + depthOf(kept.find(({ tabId }) => tabId === tab.openerId)) : 0;
    // An opener must be there before its tabs. The order of sharing comes back below.
    for (const { tabId, openerId = -1, hold, isPosted } of kept.toSorted((a, b) => depthOf(a) - depthOf(b))) {
      const found = await browser.tabs.get(tabId).catch(() => undefined);
      if (!found) continue;
      const { tab } = this.#add(tabId, found.url ?? '', this.#tabs.get(openerId)?.tab);
      tab.hold = hold;
      tab.place.isPosted = isPosted;
      tab.controls.driver?.detach();
    }
    for (const { tabId } of kept) this.#makeLatest(tabId);
    // A background that cannot store must still start, or the person could not stop it.
    await Promise.allSettled([this.#save(), forgetArrivals()]);
  }

  /** Call it last in starting up: a frame that connects sooner says its first word before anyone listens. */
  reenter(): void {
    for (const frames of this.#tabs.values()) void frames.enterAll();
  }

  /** Returns whether the page could be entered. */
  async share(tabId: number, url: string): Promise<boolean> {
    const frames = this.#tabs.get(tabId) ?? this.#add(tabId, url);
    this.#makeLatest(tabId);
    await Promise.all([this.hold(tabId, undefined), frames.enterAll(), this.#show(frames.tab)]);
    if (frames.tab.place.access !== 'restricted') return true;
    await this.stop(tabId);
    return false;
  }

  /** It covers the tabs that were opened from this one, but for those that the person has taken over by themselves. */
  async hold(tabId: number, hold: Hold | undefined): Promise<void> {
    const wasTakenOver = this.#tabs.get(tabId)?.tab.hold === 'taken_over';
    const changed = this.#familyOf(tabId).filter(
      (tab) => tab.hold !== hold && (wasTakenOver || tab.hold !== 'taken_over'),
    );
    for (const tab of changed) {
      tab.hold = hold;
      if (hold) tab.controls.driver?.detach();
      this.listener.onControl(tab);
      tab.wake();
    }
    await Promise.all([this.#save(), ...changed.map((tab) => this.#show(tab))]);
  }

  /** The rules for sites have changed. */
  async applySites(): Promise<void> {
    await Promise.all([...[...this.#tabs.values()].map((frames) => frames.applySites()), this.#registerHooks()]);
    this.listener.onChange();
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
    if (!opener || !this.#mayOpenFrom(opener) || this.#tabs.has(tabId)) return;
    const { tab } = this.#add(tabId, '', opener);
    tab.setLeaving(true);
    opener.emit({ type: 'opened', tab });
    await this.#save();
    // Its page may have come before we heard of the tab.
    const top = await browser.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => null);
    const hasPage = top?.url && (top.url !== 'about:blank' || url === 'about:blank');
    if (tab.loads === 0 && hasPage) this.#tabs.get(tabId)?.committed(0, top.url);
  }

  /** The person's Stop, which also ends the sharing of the tabs opened from this one. */
  async stop(tabId: number): Promise<void> {
    await Promise.all(this.#familyOf(tabId).map(({ id }) => this.remove(id, 'stopped')));
  }

  async remove(tabId: number, loss: Loss): Promise<void> {
    const frames = this.#tabs.get(tabId);
    if (!frames) return;
    const { tab } = frames;
    this.#tabs.delete(tabId);
    tab.loss = loss;
    this.listener.onControl(tab);
    tab.close();
    tab.controls.driver?.detach();
    frames.leave(true);
    await Promise.all([this.#save(), loss === 'stopped' && this.#show(tab)]);
  }

  discarded(tabId: number): void {
    this.#tabs.get(tabId)?.unloaded('discarded by the browser');
  }

  /** Chrome gives a tab a new id when it discards the page. To the person it is still the tab that they shared. */
  async replaced(tabId: number, oldId: number): Promise<void> {
    const old = this.#tabs.get(oldId)?.tab;
    if (!old) return;
    old.successor = this.#add(tabId, old.place.origin, old.opener).tab;
    old.successor.hold = old.hold;
    this.discarded(tabId);
    await Promise.all([this.remove(oldId, 'closed'), this.#show(old.successor)]);
  }

  accept(port: Runtime.Port, said: unknown[]): void {
    const frames = this.#tabs.get(port.sender?.tab?.id ?? -1);
    if (frames) frames.accept(port, said);
    else port.postMessage(DISMISSAL);
  }

  framesOf(tabId: number): TabFrames | undefined {
    return this.#tabs.get(tabId);
  }

  committed(details: WebNavigation.OnCommittedDetailsType): void {
    const frames = this.#tabs.get(details.tabId);
    const wasPosted = frames?.tab.place.isPosted;
    if (!frames || !committed(frames, details) || details.frameId !== 0) return;
    const { id, hold, place } = frames.tab;
    if (place.isPosted || wasPosted) this.#save().catch(() => {});
    if (!hold) giveSize(id).catch(() => {});
    void showSharing(id, hold ?? 'shared', details.transitionQualifiers.includes('forward_back'));
    this.listener.onChange();
  }

  #add(tabId: number, url: string, opener?: Tab): TabFrames {
    const controls = controlsOf(tabId, {
      expect: (address) => expectArrival(frames.tab, address),
      enterAgain: () => void frames.enterAll(false),
      open: async (address) => {
        const { windowId } = await browser.tabs.get(tabId);
        if (!this.#mayOpenFrom(frames.tab)) return;
        const { id = -1 } = await browser.tabs.create({
          url: 'about:blank',
          active: false,
          windowId,
          openerTabId: tabId,
        });
        await (this.#mayOpenFrom(frames.tab) ? this.shareAndLoad(id, address, frames.tab) : browser.tabs.remove(id));
      },
    });
    const frames: TabFrames = new TabFrames(new Tab(tabId, controls, placeOf(url, this.sites), opener), this.sites);
    this.#tabs.set(tabId, frames);
    return frames;
  }

  #makeLatest(tabId: number): void {
    const frames = this.#tabs.get(tabId);
    if (frames && this.#tabs.delete(tabId)) this.#tabs.set(tabId, frames);
  }

  /** What opens while the person has a tab is theirs. */
  #mayOpenFrom({ hold, loss }: Tab): boolean {
    return !hold && !loss && this.#tabs.size < limits.sharedTabs;
  }

  /** The tab, and those opened from it. */
  #familyOf(tabId: number): Tab[] {
    const descends = (tab: Tab | undefined): boolean =>
      tab !== undefined && (tab.id === tabId || descends(tab.successor ?? tab.opener));
    return this.list().filter(descends);
  }

  async #show({ id, loss, hold }: Tab): Promise<void> {
    await Promise.all([
      showSharing(id, loss ? undefined : (hold ?? 'shared'), true),
      // The browser would otherwise put a tab to sleep that only the agent is using.
      browser.tabs.update(id, { autoDiscardable: loss !== undefined }).catch(() => {}),
    ]);
  }

  #registerHooks(): Promise<void> {
    const sites = this.#tabs.size > 0 ? this.sites.list().map(({ site }) => site) : [];
    return this.#hooks.runIn(sites.filter((site) => this.sites.allows(site)));
  }

  async #save(): Promise<void> {
    const sharedFrom = (tab: Tab | undefined): Tab | undefined =>
      tab?.loss ? sharedFrom(tab.successor ?? tab.opener) : tab;
    const tabs = this.list().map(
      ({ id, opener, hold, place: { isPosted } }): StoredTab => ({
        tabId: id,
        openerId: sharedFrom(opener)?.id,
        hold,
        isPosted,
      }),
    );
    this.listener.onChange();
    // If the change does not fit, a restart must find no tab shared rather than one without its hold.
    const stored = this.store.set({ tabs }).catch(() => this.store.set({ tabs: [] }));
    await Promise.all([stored, this.#registerHooks(), tabs.length === 0 && this.sites.forgetOnce()]);
  }
}
