import type { SiteRule } from '../../messaging/popup';
import { siteOf } from '../../protocol/url';
import type { Sites, Store } from '../../runtime/ports';
import type { Settings } from './settings';

/** The sites that the person has allowed or blocked. */
export class SiteRules implements Sites {
  readonly #once: Set<string>;

  constructor(
    private readonly settings: Settings,
    private readonly sessionStore: Store,
    stored: unknown,
    private readonly onChange: () => Promise<void>,
  ) {
    this.#once = new Set(stored as string[] | undefined);
  }

  list(): { site: string; rule: SiteRule }[] {
    const once = [...this.#once].map((site) => ({ site, rule: 'once' as const }));
    return [...this.settings.current.sites, ...once].sort((a, b) => a.site.localeCompare(b.site));
  }

  allows(site: string): boolean {
    const rule = this.#ruleOf(site);
    return !this.settings.isUnreadable && (rule === 'once' || rule === 'always');
  }

  allowsUrl(url: string): boolean {
    return /^https?:/.test(url) && this.allows(siteOf(url) ?? '');
  }

  blocks(site: string): boolean {
    return this.#ruleOf(site) === 'blocked';
  }

  /** It lifts no block, and takes nothing from a site that is always allowed. */
  async allow(site: string, rule: 'once' | 'always'): Promise<void> {
    const earlier = this.#ruleOf(site);
    if (earlier === undefined || (earlier === 'once' && rule === 'always')) await this.set(site, rule);
  }

  async set(site: string, rule: SiteRule | undefined): Promise<void> {
    const lasting = rule === 'always' || rule === 'blocked' ? [{ site, rule }] : [];
    if (lasting.length > 0 || this.settings.current.sites.some((each) => each.site === site))
      await this.settings.change(({ sites }) => ({
        sites: [...sites.filter((each) => each.site !== site), ...lasting],
      }));
    if (rule === 'once') this.#once.add(site);
    else this.#once.delete(site);
    await this.#save();
  }

  async forgetOnce(): Promise<void> {
    if (this.#once.size === 0) return;
    this.#once.clear();
    await this.#save();
  }

  #ruleOf(site: string): SiteRule | undefined {
    const lasting = this.settings.current.sites.find((each) => each.site === site);
    return lasting?.rule ?? (this.#once.has(site) ? 'once' : undefined);
  }

  async #save(): Promise<void> {
    await Promise.all([this.onChange(), this.sessionStore.set({ sites: [...this.#once] })]);
  }
}
