import browser from 'webextension-polyfill';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { FRAME_PORT } from '../src/messaging/frame';
import { serveFrame } from '../src/page/serve';

declare const chrome: { dom?: { openOrClosedShadowRoot(host: Element): ShadowRoot | null } };

export default defineUnlistedScript(() => {
  serveFrame((documentId) => browser.runtime.connect({ name: FRAME_PORT + documentId }), {
    closedRootOf: (host) =>
      'openOrClosedShadowRoot' in host
        ? (host.openOrClosedShadowRoot as ShadowRoot | null)
        : (chrome.dom?.openOrClosedShadowRoot(host) ?? null),
  });
});
