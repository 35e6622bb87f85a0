import { executionMode } from '../protocol/action';
import { Runtime } from '../runtime/runtime';
import { hasDriver } from './driver';
import { KeepAlive } from './keep-alive';
import { launch, readLaunchConfig } from './launch';
import { Link } from './link';
import { PopupServer } from './popup-server';
import { SharedTabs } from './shared-tabs';
import { AllowedSites } from './sites';
import { storeIn } from './store';

export interface Bridge {
  tabs: SharedTabs;
  popup: PopupServer;
}

/** Builds the background from what is stored, and dials the controller. */
export async function startBridge(): Promise<Bridge> {
  const sessionStore = storeIn('session');
  const [config, stored] = await Promise.all([readLaunchConfig(), sessionStore.getAll()]);
  const keepAlive = new KeepAlive();
  const sites = new AllowedSites(sessionStore, stored.sites);
  let isLaunching = config !== undefined && stored.tabs === undefined;
  const isSharing = () => !isLaunching && tabs.list().length > 0;

  const link =
    config &&
    new Link(config, {
      handle: ({ message, sessionId }) => runtime.handle(message, sessionId),
      secure: () => runtime.secure(),
      status: () => ({ sessionIds: runtime.sessions.list().map(({ id }) => id), sharing: isSharing() }),
      onState(state) {
        popup.link = { state, address: config.baseUrl };
        popup.refresh();
      },
    });
  let wasSharing = false;
  const tabs: SharedTabs = new SharedTabs(sessionStore, sites, onTabsChange);
  const runtime: Runtime = new Runtime({
    outlet: link ?? { emit: async () => {}, announce() {} },
    sessionStore,
    localStore: storeIn('local'),
    sites,
    tabs: () => tabs.list(),
    modes: executionMode.options.filter((mode) => hasDriver || mode !== 'externalDriver'),
    controllerApproves: config?.approvals === 'controller',
    onChange: () => popup.refresh(),
  });
  const popup = new PopupServer(runtime, tabs);

  function onTabsChange(): void {
    keepAlive.set(tabs.list().length > 0);
    if (wasSharing !== isSharing()) link?.announce();
    wasSharing = isSharing();
    popup.refresh();
  }

  await Promise.all([tabs.restore(stored.tabs), runtime.restore()]);
  tabs.reenter();
  link?.start();
  if (config && isLaunching) {
    void launch(config, sites, tabs).then(() => {
      isLaunching = false;
      onTabsChange();
    });
  }
  return { tabs, popup };
}
