import browser from 'webextension-polyfill';
import { FRAME_PORT, ROUSING_PORT } from '../messaging/frame';
import { POPUP_PORT } from '../messaging/popup';
import type { Bridge } from './bridge';
import { openPopupWindow } from './person/alerts';
import { SHARE_COMMAND, share } from './person/sharing';
import { hold } from './ports';
import { tellDownload } from './tabs/downloads';
import { failed, leaving, stayed } from './tabs/loads';
import type { TabFrames } from './tabs/tab-frames';

/**
 * Listeners must be added in the background's first turn, or their events will not wake it. Each waits for
 * the stored state, and they keep their order.
 */
export function routeBrowserEvents(starting: Promise<Bridge>): void {
  const to =
    <Event>(handle: (bridge: Bridge, event: Event) => unknown) =>
    (event: Event) =>
      void starting.then((bridge) => handle(bridge, event));
  const toShared = <Details>(handle: (frames: TabFrames, details: Details) => void) =>
    to<Details & { tabId: number }>(({ tabs }, details) => {
      const frames = tabs.framesOf(details.tabId);
      if (frames) handle(frames, details);
    });
  const { webNavigation, runtime, tabs, alarms, downloads, commands, notifications, permissions, windows } = browser;
  const showActiveTab = () => void starting.then((bridge) => bridge.popup.refresh());

  runtime.onConnect.addListener((port) => {
    // A frame speaks at once, and only once. The background may still be starting.
    const takeHeld = hold(port);
    void starting.then((bridge) => {
      const said = takeHeld();
      if (port.name === POPUP_PORT) bridge.popup.accept(port);
      else if (port.name.startsWith(FRAME_PORT) && said) bridge.tabs.accept(port, said);
      // A frame that had not yet heard of the last background's end took no notice of this one's script.
      else if (port.name === ROUSING_PORT) void bridge.tabs.framesOf(port.sender?.tab?.id ?? -1)?.enterAll();
    });
  });
  webNavigation.onBeforeNavigate.addListener(toShared(leaving));
  webNavigation.onCommitted.addListener(to((bridge, details) => bridge.tabs.committed(details)));
  webNavigation.onErrorOccurred.addListener(toShared(failed));
  webNavigation.onHistoryStateUpdated.addListener(toShared(stayed));
  webNavigation.onReferenceFragmentUpdated.addListener(toShared(stayed));
  tabs.onRemoved.addListener(to((bridge, tabId) => bridge.tabs.remove(tabId, 'closed')));
  tabs.onUpdated.addListener((tabId, { discarded, status, title }) => {
    if (discarded) to((bridge) => bridge.tabs.discarded(tabId))(null);
    if (status || title) showActiveTab();
  });
  tabs.onReplaced.addListener((tabId, oldId) => to((bridge) => bridge.tabs.replaced(tabId, oldId))(null));
  tabs.onActivated.addListener(showActiveTab);
  windows.onFocusChanged.addListener(showActiveTab);
  for (const event of [permissions.onAdded, permissions.onRemoved])
    event.addListener(to((bridge) => bridge.checkHostAccess()));
  webNavigation.onCreatedNavigationTarget.addListener(to((bridge, details) => bridge.tabs.opened(details)));
  downloads.onCreated.addListener(to((bridge, { id }) => tellDownload(id, bridge.tabs.list())));
  downloads.onChanged.addListener(to((bridge, { id, filename }) => filename && tellDownload(id, bridge.tabs.list())));
  // The popup says why a tab cannot be shared.
  commands.onCommand.addListener(
    to(
      (bridge, name) =>
        name === SHARE_COMMAND && share(bridge, undefined, 'once').catch(() => openPopupWindow(bridge.popup.windowId)),
    ),
  );
  notifications.onClicked.addListener(to((bridge) => openPopupWindow(bridge.popup.windowId)));
  runtime.onInstalled.addListener(
    to((bridge, { reason }) => {
      const isNew = reason === 'install' && !bridge.isThrowaway && bridge.controllers.list().length === 0;
      return isNew && tabs.create({ url: runtime.getURL('/welcome.html') });
    }),
  );
  alarms.onAlarm.addListener(to((bridge) => bridge.endAbandonedSessions()));
  // Being woken is all that this is for.
  runtime.onStartup.addListener(() => {});
}
