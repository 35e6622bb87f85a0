// The tree as it is rendered: through open shadow roots and slots.

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function flatParent(node: Node): Element | undefined {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  // In a Firefox content script, `instanceof` takes as long as twenty other reads.
  if (parent && isElement(parent)) return parent;
  return parent instanceof ShadowRoot ? parent.host : undefined;
}

export function flatChildren(element: Element): Node[] {
  const assigned = element.localName === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The element itself, or a text's parent, and then each ancestor. */
export function lineage(node: Node): Element[] {
  const elements: Element[] = [];
  for (let at = isElement(node) ? node : flatParent(node); at; at = flatParent(at)) elements.push(at);
  return elements;
}

export function closest(node: Node, selector: string): Element | undefined {
  let at = isElement(node) ? node : flatParent(node);
  while (at && !at.matches(selector)) at = flatParent(at);
  return at;
}

export function contains(outer: Node, inner: Node): boolean {
  for (let at: Node | undefined = inner; at; at = flatParent(at)) if (at === outer) return true;
  return false;
}

export function focusedElement(): Element | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused && focused !== document.body ? focused : undefined;
}

export function elementAt(x: number, y: number): Element | undefined {
  let found = document.elementFromPoint(x, y);
  while (found?.shadowRoot) {
    const inner = found.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === found || inner.getRootNode() !== found.shadowRoot) break;
    found = inner;
  }
  return found ?? undefined;
}

/** The elements that an attribute such as `aria-labelledby` names by id. */
export function referenced(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute);
  const root = ids && element.getRootNode();
  if (!ids || !(root instanceof Document || root instanceof ShadowRoot)) return [];
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/** Where an event really started, inside any open shadow root. */
export function originOf(event: Event): Node | undefined {
  const [first] = event.composedPath();
  return first instanceof Node ? first : undefined;
}

export function hasFocus(element: Element): boolean {
  const focused = focusedElement();
  return focused !== undefined && contains(element, focused);
}
