import type { Runtime as Ports } from 'webextension-polyfill';
import browser from 'webextension-polyfill';
import type { BackgroundToPopup, PopupToBackground } from '../messaging/popup';
import type { Runtime } from '../runtime/runtime';
import type { SharedTabs } from './shared-tabs';

const BADGE = { waiting: '#b45309', sharing: '#2563eb' };

/** The tab that the person is looking at. The popup may be in a window of its own. */
async function activeTabId(): Promise<number | undefined> {
  const [focused] = await browser.tabs.query({ active: true, lastFocusedWindow: true, windowType: 'normal' });
  const all = focused ? [focused] : await browser.tabs.query({ active: true, windowType: 'normal' });
  return all.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0]?.id;
}

/** Keeps the popup and the toolbar badge true, and takes the person's decisions. */
export class PopupServer {
  readonly #ports = new Set<Ports.Port>();
  #shareRefusal: BackgroundToPopup['shareRefusal'];
  #badge: string | undefined;
  link: BackgroundToPopup['link'] = { state: 'unpaired' };

  constructor(
    private readonly runtime: Runtime,
    private readonly tabs: SharedTabs,
  ) {}

  /** Only the extension's own pages decide anything. A content script's sender is its web page. */
  accept(port: Ports.Port): void {
    if (!port.sender?.url?.startsWith(browser.runtime.getURL('/'))) {
      port.disconnect();
      return;
    }
    this.#ports.add(port);
    this.#shareRefusal = undefined;
    port.onDisconnect.addListener(() => this.#ports.delete(port));
    port.onMessage.addListener((message) => void this.#take(message as PopupToBackground));
    this.refresh();
  }

  refresh(): void {
    const prompts = this.runtime.prompts.list();
    const tabs = this.tabs.list();
    this.#showBadge(prompts.length > 0 ? String(prompts.length) : tabs.length > 0 ? 'on' : '');
    if (this.#ports.size === 0) return;
    const state: BackgroundToPopup = {
      link: this.link,
      agents: this.runtime.sessions.list().map(({ id, record }) => ({ sessionId: id, name: record.agent })),
      sharedTabs: tabs.map(({ id, top, place }) => ({
        tabId: id,
        title: top?.header.route.title ?? '',
        origin: place.origin,
      })),
      prompts,
      shareRefusal: this.#shareRefusal,
    };
    for (const port of this.#ports) port.postMessage(state);
  }

  async #take(message: PopupToBackground): Promise<void> {
    if (message.type === 'answer') this.runtime.prompts.answer(message.id, message);
    if (message.type === 'stop') await this.tabs.stop(message.tabId);
    if (message.type === 'share') {
      const tabId = await activeTabId();
      this.#shareRefusal = tabId === undefined ? 'restricted_page' : await this.tabs.share(tabId);
    }
    this.refresh();
  }

  #showBadge(text: string): void {
    if (text === this.#badge) return;
    this.#badge = text;
    void browser.action.setBadgeText({ text });
    void browser.action.setBadgeBackgroundColor({ color: text === 'on' ? BADGE.sharing : BADGE.waiting });
  }
}
