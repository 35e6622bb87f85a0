import browser from 'webextension-polyfill';

const HOOKS = 'page-world';

function patternOf(site: string): string {
  return /^[\d.]+$|^\[/.test(site) ? `*://${site}/*` : `*://*.${site}/*`;
}

async function register(matches: string[]): Promise<void> {
  const isRegistered = (await browser.scripting.getRegisteredContentScripts({ ids: [HOOKS] })).length > 0;
  if (matches.length === 0)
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

/** Registers our hooks for some sites, since only a registered script runs before a page's own. */
export class PageHooks {
  #registered: Promise<void> = Promise.resolve();
  #sites: string | undefined;

  runIn(sites: string[]): Promise<void> {
    if (this.#sites === String(sites)) return this.#registered;
    this.#sites = String(sites);
    this.#registered = this.#registered
      .then(() => register(sites.map(patternOf)))
      .catch((error) => console.error('Could not register the page hooks', error));
    return this.#registered;
  }
}
