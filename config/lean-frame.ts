// Build steps that make the content script smaller and quicker, and mend one fault in ivya.
import type { Plugin } from 'vite';
import { ACTIONS_SCRIPT } from '../src/messaging/frame';

/** Parts of ivya, and what each becomes. */
const EDITS: [RegExp, string][] = [
  // These tie its roles and names to its selector engine, which we never call.
  [/Ivya\.options\.browser !== "webkit"/, 'true'],
  [/^_defineProperty\(Ivya, "options", \{[^}]*\}\);$/m, ''],
  [/^_defineProperty\(Ivya, "singleton", null\);$/m, ''],
  // These run many times for each element, and are slow in Firefox. A form's field may hide the form's `tagName`.
  [
    /if \(element instanceof HTMLFormElement\) return "FORM";\s+return element\.tagName\.toUpperCase\(\);/,
    'const { tagName } = element; return typeof tagName === "string" ? tagName.toUpperCase() : "FORM";',
  ],
  [
    /return element\.ownerDocument && .*\.getComputedStyle\(element, pseudo\) : void 0;/,
    'return getComputedStyle(element, pseudo);',
  ],
  // Tabs keep a hidden copy of their label in `::before`, as room for bold type. It is no part of their name.
  [
    /const unquoted = content\.substring\(1, content\.length - 1\);/,
    'if (pseudoStyle.display === "none" || pseudoStyle.visibility === "hidden") return ""; $&',
  ],
];

/** None of these can change in a content script's world. */
const GLOBALS = `window, document, performance, JSON, Object, Number, Boolean, String, Math, Map, Set, WeakRef, Promise,
  Node, Element, Document, ShadowRoot, HTMLElement, HTMLAnchorElement, HTMLDetailsElement, HTMLFormElement,
  HTMLInputElement, HTMLLabelElement, HTMLSelectElement, HTMLTextAreaElement, AbortController, CustomEvent, Event`;

export function leanFrame(): Plugin {
  return {
    name: 'lean-frame',
    transform: {
      filter: { id: /node_modules\/ivya\/dist\/src-/ },
      handler(source) {
        let code = source;
        for (const [part, replacement] of EDITS) {
          if (!part.test(code)) this.error(`This version of ivya lacks ${part}. Adapt config/lean-frame.ts to it.`);
          code = code.replace(part, replacement);
        }
        return { code, map: null };
      },
    },
    // In a content script, each use of a global first asks the window for an element of that name.
    intro: ({ fileName }) =>
      fileName === 'frame.js' || fileName === ACTIONS_SCRIPT
        ? `const { ${GLOBALS} } = globalThis, getComputedStyle = window.getComputedStyle.bind(window);`
        : '',
  };
}
