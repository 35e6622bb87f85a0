import { hash } from 'node:crypto';
import type { Plugin } from 'vite';
import { ACTIONS_SCRIPT } from '../src/messaging/frame';

/** The first part hands what the two share to the second, which waits in the content scripts' own global. */
const first = (code: string, name: string) => `((exports) => {
'use strict';
let actions;
const require = () => (actions ??= globalThis.${name}(() => exports, {}));
${code}
})({});`;
const second = (code: string, name: string) => `globalThis.${name} = (require, exports) => {
'use strict';
${code}
return exports;
}; null;`;

/**
 * Builds what the content script imports on demand as a script of its own, which the background injects. A real
 * `import()` would need a web-accessible resource, by which any page could tell that the extension is installed.
 */
export function splitFrame(): Plugin {
  return {
    name: 'split-frame',
    apply: ({ build }) => typeof build?.lib === 'object' && build.lib.fileName === 'frame',
    options: (options) => ({ ...options, preserveEntrySignatures: 'allow-extension' }),
    outputOptions: (options) => ({
      ...options,
      format: 'cjs',
      strict: false,
      codeSplitting: true,
      dynamicImportInCjs: false,
      chunkFileNames: ACTIONS_SCRIPT,
    }),
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((each) => each.type === 'chunk');
      if (chunks.length !== 2) this.error(`The content script must have two parts, but has ${chunks.length}.`);
      // An unpacked extension can be replaced between the two injections, and parts of two builds must not meet.
      const name = `actions_${hash('sha256', chunks.map(({ code }) => code).join()).slice(0, 8)}`;
      for (const chunk of chunks) chunk.code = (chunk.isEntry ? first : second)(chunk.code, name);
    },
  };
}
