// The tree as it is rendered: through open shadow roots and slots.

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

/** For what runs on each node of a page: in a Firefox content script, `instanceof` takes as long as twenty reads. */
export function isTag<Tag extends keyof HTMLElementTagNameMap>(
  node: Node | null,
  tag: Tag,
): node is HTMLElementTagNameMap[Tag] {
  return (
    (node as Element | null)?.localName === tag && (node as Element).namespaceURI === 'http://www.w3.org/1999/xhtml'
  );
}

export function flatParent(node: Node): Element | undefined {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  if (parent && isElement(parent)) return parent;
  return parent?.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (parent as Partial<ShadowRoot>).host : undefined;
}

export function flatChildren(element: Element): Node[] {
  const assigned = isTag(element, 'slot') ? element.assignedNodes() : [];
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

let closestBySelector: Map<string, Map<Element, Element | undefined>> | undefined;

/** Has `closest` ask each ancestor only once. The page must not change during `read`. */
export function withStillTree<T>(read: () => T): T {
  closestBySelector = new Map();
  try {
    return read();
  } finally {
    closestBySelector = undefined;
  }
}

export function closest(node: Node, selector: string): Element | undefined {
  const known = closestBySelector?.get(selector) ?? new Map<Element, Element | undefined>();
  closestBySelector?.set(selector, known);
  const passed: Element[] = [];
  let at = isElement(node) ? node : flatParent(node);
  for (; at && !known.has(at) && !at.matches(selector); at = flatParent(at)) passed.push(at);
  const found = at && known.has(at) ? known.get(at) : at;
  for (const element of passed) known.set(element, found);
  return found;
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
