import { TOUCHED } from '../../messaging/world';
import { fromWorld } from './channel';
import { afterCall, afterGet, afterSet, wrap } from './wrap';

/** Tells the content script of the changes that fire no mutation. */
export function tellSilentChanges(isShared: () => boolean): void {
  function touched(node: Node): void {
    if (isShared() && node.isConnected) node.dispatchEvent(new Event(TOUCHED, { composed: true }));
  }
  const tell = (type: 'routed' | 'restyled') => () => isShared() && fromWorld.send({ type });

  for (const key of ['value', 'valueAsNumber', 'valueAsDate', 'checked', 'indeterminate', 'files'] as const) {
    afterSet(HTMLInputElement.prototype, key, touched);
  }
  for (const key of ['setRangeText', 'stepUp', 'stepDown', 'setCustomValidity'] as const) {
    afterCall(HTMLInputElement.prototype, key, touched);
  }
  afterSet(HTMLTextAreaElement.prototype, 'value', touched);
  afterCall(HTMLTextAreaElement.prototype, 'setRangeText', touched);
  afterSet(HTMLSelectElement.prototype, 'value', touched);
  afterSet(HTMLSelectElement.prototype, 'selectedIndex', touched);
  afterSet(HTMLOptionElement.prototype, 'selected', touched);
  afterCall(Element.prototype, 'attachShadow', touched);
  afterCall(Element.prototype, 'animate', touched);

  wrap(CSSStyleSheet.prototype, 'insertRule', (call, [rule], sheet) => {
    const index = call();
    const isDocuments = sheet.ownerNode?.getRootNode() === document;
    if (isShared()) fromWorld.send({ type: 'restyled', addedRule: isDocuments ? String(rule) : undefined });
    return index;
  });
  for (const key of ['deleteRule', 'replace', 'replaceSync'] as const) {
    afterCall(CSSStyleSheet.prototype, key, tell('restyled'));
  }
  afterSet(CSSStyleRule.prototype, 'selectorText', tell('restyled'));
  // A script that takes a rule's declarations may be about to change them, and may take those of every rule.
  let isRuleTaken = false;
  afterGet(CSSStyleRule.prototype, 'style', () => {
    if (isRuleTaken) return;
    isRuleTaken = true;
    queueMicrotask(() => {
      isRuleTaken = false;
      tell('restyled')();
    });
  });
  afterSet(StyleSheet.prototype, 'disabled', tell('restyled'));
  afterSet(Document.prototype, 'adoptedStyleSheets', tell('restyled'));
  afterSet(ShadowRoot.prototype, 'adoptedStyleSheets', (root) => touched(root.host));

  afterCall(History.prototype, 'pushState', tell('routed'));
  afterCall(History.prototype, 'replaceState', tell('routed'));
}
