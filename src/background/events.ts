import browser from 'webextension-polyfill';
import { FRAME_PORT } from '../messaging/frame';
import { POPUP_PORT } from '../messaging/popup';
import type { Bridge } from './bridge';
import { tellDownload } from './downloads';

/**
 * Listeners must be added in the background's first turn, or their events will not wake it. Each waits for
 * the stored state, and they keep their order.
 */
export function routeBrowserEvents(starting: Promise<Bridge>): void {
  const to =
    <Event>(handle: (bridge: Bridge, event: Event) => unknown) =>
    (event: Event) =>
      void starting.then((bridge) => handle(bridge, event));
  const { webNavigation, runtime, tabs, alarms, downloads } = browser;

  runtime.onConnect.addListener(
    to((bridge, port) => {
      if (port.name === POPUP_PORT) bridge.popup.accept(port);
      else if (port.name.startsWith(FRAME_PORT)) bridge.tabs.accept(port);
    }),
  );
  webNavigation.onBeforeNavigate.addListener(to((bridge, details) => bridge.tabs.leaving(details)));
  webNavigation.onCommitted.addListener(to((bridge, details) => bridge.tabs.committed(details)));
  webNavigation.onErrorOccurred.addListener(to((bridge, details) => bridge.tabs.failed(details)));
  webNavigation.onHistoryStateUpdated.addListener(to((bridge, details) => bridge.tabs.stayed(details)));
  webNavigation.onReferenceFragmentUpdated.addListener(to((bridge, details) => bridge.tabs.stayed(details)));
  tabs.onRemoved.addListener(to((bridge, tabId) => bridge.tabs.remove(tabId)));
  webNavigation.onCreatedNavigationTarget.addListener(to((bridge, details) => bridge.tabs.opened(details)));
  downloads.onCreated.addListener(to((bridge, { id }) => tellDownload(id, bridge.tabs.list())));
  downloads.onChanged.addListener(to((bridge, { id, filename }) => filename && tellDownload(id, bridge.tabs.list())));
  // Being woken is all that these are for.
  alarms.onAlarm.addListener(() => {});
  runtime.onStartup.addListener(() => {});
}
