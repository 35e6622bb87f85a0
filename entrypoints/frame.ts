import type { Runtime } from 'webextension-polyfill';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { FRAME_PORT } from '../src/messaging/frame';
import { serveFrame } from '../src/page/serve';

/** Both browsers have `chrome.runtime.connect`, so every frame is spared the polyfill. */
declare const chrome: {
  runtime: Runtime.Static;
  dom?: { openOrClosedShadowRoot(host: Element): ShadowRoot | null };
};

export default defineUnlistedScript(() => {
  serveFrame((documentId) => chrome.runtime.connect({ name: FRAME_PORT + documentId }), {
    isOrphaned: () => !chrome.runtime?.id,
    closedRootOf: (host) =>
      'openOrClosedShadowRoot' in host
        ? (host.openOrClosedShadowRoot as ShadowRoot | null)
        : (chrome.dom?.openOrClosedShadowRoot(host) ?? null),
  });
});
