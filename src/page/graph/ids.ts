/** Gives out the ids of one document. Each starts with the document's own, and none is given twice. */
export class Ids {
  readonly documentId = [...crypto.getRandomValues(new Uint8Array(5))].map((byte) => (byte % 36).toString(36)).join('');
  readonly #ofNode = new WeakMap<Node, string>();
  readonly #ofScope = new WeakMap<Element, string>();
  readonly #declarers = new Map<string, WeakRef<Element>>();
  #count = 0;

  of(node: Node): string {
    let id = this.#ofNode.get(node);
    if (!id) {
      id = this.next();
      this.#ofNode.set(node, id);
    }
    return id;
  }

  next(): string {
    return `${this.documentId}-${++this.#count}`;
  }

  /** A scope goes by the name that the page declares, where that is unique in the tab. */
  ofScope(element: Element): string {
    const declared = element.getAttribute('data-uiap-scope');
    if (!declared || window !== window.top) return this.of(element);
    if (!this.#ofScope.has(element)) {
      const isTaken = this.#declarers.get(declared)?.deref()?.isConnected;
      if (!isTaken) this.#declarers.set(declared, new WeakRef(element));
      this.#ofScope.set(element, isTaken ? this.of(element) : declared);
    }
    return this.#ofScope.get(element) ?? declared;
  }
}
