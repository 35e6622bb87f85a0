import browser from 'webextension-polyfill';
import { executionMode } from '../protocol/action';
import type { LaunchConfig } from '../protocol/launch';
import type { Store } from '../runtime/ports';
import { Prompts } from '../runtime/prompts';
import type { ControllerConfig, Surroundings } from './controllers/controller';
import { Controllers } from './controllers/controllers';
import { KeepAlive } from './keep-alive';
import { launch, readLaunchConfig } from './launch';
import { Alerts } from './person/alerts';
import { AuditLog } from './person/audit-log';
import { PopupServer } from './person/popup-server';
import { Settings } from './person/settings';
import { hasHostAccess } from './person/sharing';
import { SiteRules } from './person/sites';
import { scoped } from './scoped-store';
import { hideFromContentScripts, storeIn } from './storage';
import { hasDriver } from './tabs/driver';
import { SharedTabs } from './tabs/shared-tabs';

type Stored = Record<string, unknown>;

function launchController({ baseUrl, token, approvals }: LaunchConfig): ControllerConfig {
  return {
    kind: 'launch',
    id: 'launch',
    name: 'uiap-bridge open',
    baseUrl,
    token,
    approves: approvals === 'controller',
  };
}

/** The parts of the background, tied together. */
export class Bridge {
  readonly prompts = new Prompts(() => this.refresh());
  readonly popup = new PopupServer(this);
  readonly settings: Settings;
  readonly sites: SiteRules;
  readonly audit: AuditLog;
  readonly tabs: SharedTabs;
  readonly controllers: Controllers;
  readonly #keepAlive = new KeepAlive();
  readonly #alerts = new Alerts();
  #isLaunching = false;
  #hasHostAccess = true;
  #announced = '';

  /** Builds the background from what is stored, and dials the controllers. */
  static async start(): Promise<Bridge> {
    const [sessionStore, localStore] = [storeIn('session'), storeIn('local')];
    const [config, session, local] = await Promise.all([
      readLaunchConfig(),
      sessionStore.getAll(),
      browser.storage.local.get('settings'),
      hideFromContentScripts(),
    ]);
    const bridge = new Bridge(sessionStore, localStore, session, local, config !== undefined);
    await bridge.#restore(config, session.tabs);
    return bridge;
  }

  private constructor(
    sessionStore: Store,
    localStore: Store,
    session: Stored,
    local: Stored,
    /** It is the throwaway profile of `uiap-bridge open`. */
    readonly isThrowaway: boolean,
  ) {
    const onChange = () => this.refresh();
    this.settings = new Settings(localStore, local, hasDriver ? 'Chrome' : 'Firefox', onChange);
    this.sites = new SiteRules(this.settings, sessionStore, session.sites, () => this.tabs.applySites());
    this.audit = new AuditLog(scoped(localStore, 'audit'));
    this.tabs = new SharedTabs(sessionStore, this.sites, {
      onChange,
      onControl: (tab) => {
        for (const { runtime } of this.controllers.list()) runtime.heed(tab);
      },
    });
    this.controllers = new Controllers(this.settings, {
      sessionStore,
      localStore,
      person: {
        sites: this.sites,
        strictness: () => this.settings.current.strictness,
        prompts: this.prompts,
        audit: (entry) => this.audit.add(entry),
      },
      tabs: () => this.tabs.list(),
      modes: executionMode.options.filter((mode) => hasDriver || mode !== 'externalDriver'),
      status: () => this.#status(),
      onChange,
    });
  }

  /** Brings all that shows the bridge's state up to date. It is cheap when nothing has changed. */
  refresh(): void {
    const controllers = this.controllers.list();
    const isSharing = this.tabs.list().length > 0;
    this.#keepAlive.set(isSharing || controllers.some(({ state }) => state === 'connected'), controllers.length > 0);
    this.#alerts.show(this.prompts.list(), isSharing, this.popup.isSeen);
    this.popup.refresh();
    const status = JSON.stringify(this.#status());
    if (status !== this.#announced) for (const controller of controllers) controller.announce();
    this.#announced = status;
  }

  async checkHostAccess(): Promise<void> {
    this.#hasHostAccess = await hasHostAccess();
    this.refresh();
  }

  /** A plain controller's one session lasts as long as its link. */
  endAbandonedSessions(): void {
    for (const { config, runtime } of this.controllers.list())
      if (config.kind !== 'remote') void runtime.sessions.endAbandoned();
    this.refresh();
  }

  async #restore(config: LaunchConfig | undefined, storedTabs: unknown): Promise<void> {
    this.#isLaunching = config !== undefined && storedTabs === undefined;
    await Promise.all([this.audit.load(), this.tabs.restore(storedTabs), this.checkHostAccess()]);
    await this.controllers.restore(config ? [launchController(config)] : []);
    this.tabs.reenter();
    for (const controller of this.controllers.list()) controller.start();
    if (!config || !this.#isLaunching) return;
    void launch(config, this.sites, this.tabs).then(() => {
      this.#isLaunching = false;
      this.refresh();
    });
  }

  #status(): ReturnType<Surroundings['status']> {
    const tabs = this.#isLaunching ? [] : this.tabs.list();
    const obstacles = tabs.map(
      ({ hold, place }) => hold ?? (place.access === 'not_allowed' ? 'site_not_allowed' : undefined),
    );
    return {
      browserName: this.settings.current.browserName,
      sharing: tabs.length > 0,
      obstacle: !this.#hasHostAccess ? 'no_host_access' : obstacles.includes(undefined) ? undefined : obstacles.at(-1),
    };
  }
}
