import type { Runtime } from 'webextension-polyfill';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serveFrame } from '../src/page/serve';

/** Both browsers have `chrome.runtime.connect`, so every frame is spared the polyfill. */
declare const chrome: {
  runtime: Runtime.Static;
  dom?: { openOrClosedShadowRoot(host: Element): ShadowRoot | null };
};

function main(): void {
  serveFrame((name) => chrome.runtime.connect({ name }), {
    isOrphaned: () => !chrome.runtime?.id,
    closedRootOf: (host) =>
      'openOrClosedShadowRoot' in host
        ? (host.openOrClosedShadowRoot as ShadowRoot | null)
        : (chrome.dom?.openOrClosedShadowRoot(host) ?? null),
  });
}

export default defineUnlistedScript({ globalName: false, main });
