import browser from 'webextension-polyfill';
import { siteOf } from '../protocol/url';
import type { Sites, Store } from '../runtime/ports';

const HOOKS = 'page-world';

function patternOf(site: string): string {
  return /^[\d.]+$|^\[/.test(site) ? `*://${site}/*` : `*://*.${site}/*`;
}

/**
 * The sites that the person has allowed until the browser closes. While a tab is shared, our hooks are
 * registered for them, since only a registered script runs before a page's own.
 */
export class AllowedSites implements Sites {
  readonly #sites: Set<string>;
  #isSharing = false;
  #registered: Promise<void> = Promise.resolve();

  constructor(
    private readonly store: Store,
    stored: unknown,
  ) {
    this.#sites = new Set(stored as string[] | undefined);
  }

  allows(site: string): boolean {
    return this.#sites.has(site);
  }

  allowsUrl(url: string): boolean {
    return /^https?:/.test(url) && this.allows(siteOf(url) ?? '');
  }

  async allow(site: string): Promise<void> {
    if (this.allows(site)) return;
    this.#sites.add(site);
    await Promise.all([this.store.set({ sites: [...this.#sites] }), this.setSharing(this.#isSharing)]);
  }

  setSharing(isSharing: boolean): Promise<void> {
    this.#isSharing = isSharing;
    this.#registered = this.#registered
      .then(() => this.#register())
      .catch((error) => console.error('Could not register the page hooks', error));
    return this.#registered;
  }

  async #register(): Promise<void> {
    const isRegistered = (await browser.scripting.getRegisteredContentScripts({ ids: [HOOKS] })).length > 0;
    const matches = [...this.#sites].map(patternOf);
    if (!this.#isSharing || matches.length === 0)
      return isRegistered ? browser.scripting.unregisterContentScripts({ ids: [HOOKS] }) : undefined;
    if (isRegistered) return browser.scripting.updateContentScripts([{ id: HOOKS, matches }]);
    await browser.scripting.registerContentScripts([
      {
        id: HOOKS,
        js: ['page-world.js'],
        matches,
        allFrames: true,
        runAt: 'document_start',
        world: 'MAIN',
        matchOriginAsFallback: true,
        persistAcrossSessions: false,
      },
    ]);
  }
}
