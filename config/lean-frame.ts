// Build steps that make the content script smaller and quicker, and change nothing that it does.
import type { Plugin } from 'vite';

/** What ties ivya's roles and names to its selector engine, and what each becomes. */
const TIES: [RegExp, string][] = [
  [/Ivya\.options\.browser !== "webkit"/, 'true'],
  [/^_defineProperty\(Ivya, "options", \{[^}]*\}\);$/m, ''],
  [/^_defineProperty\(Ivya, "singleton", null\);$/m, ''],
];

/** None of these can change in a content script's world. */
const GLOBALS = `window, document, performance, JSON, Object, Number, Boolean, String, Math, Map, Set, WeakRef, Promise,
  Node, Element, Document, ShadowRoot, HTMLElement, HTMLAnchorElement, HTMLButtonElement, HTMLDetailsElement,
  HTMLFormElement, HTMLInputElement, HTMLLabelElement, HTMLMeterElement, HTMLProgressElement, HTMLSelectElement,
  HTMLTextAreaElement, AbortController, CustomEvent, Event`;

export function leanFrame(): Plugin {
  return {
    name: 'lean-frame',
    // Lets the bundler drop that engine, which we never call.
    transform: {
      filter: { id: /node_modules\/ivya\/dist\/src-/ },
      handler(source) {
        let code = source;
        for (const [tie, replacement] of TIES) {
          if (!tie.test(code)) this.error(`This version of ivya lacks ${tie}. Adapt config/lean-frame.ts to it.`);
          code = code.replace(tie, replacement);
        }
        return { code, map: null };
      },
    },
    // In a content script, each use of a global first asks the window for an element of that name.
    intro: ({ fileName }) =>
      fileName === 'frame.js'
        ? `const { ${GLOBALS} } = globalThis, getComputedStyle = window.getComputedStyle.bind(window);`
        : '',
  };
}
