import type { DeltaOp, GraphDocument, GraphElement, GraphScope, PageGraph } from '../protocol/graph';

interface Link {
  element: GraphElement;
  previous: Link | undefined;
  next: Link | undefined;
}

/** A graph that takes each op in constant time, however large the page. */
export class Replica {
  readonly #links = new Map<string, Link>();
  readonly #scopes: Map<string, GraphScope>;
  readonly #documents: Map<string, GraphDocument>;
  readonly #head: Pick<PageGraph, 'revision' | 'route' | 'focus' | 'truncated'>;
  #first: Link | undefined;
  #graph: PageGraph | undefined;

  constructor({ elements, scopes, documents, ...head }: PageGraph) {
    this.#head = head;
    this.#scopes = new Map(scopes.map((scope) => [scope.scopeId, scope]));
    this.#documents = new Map(documents.map((document) => [document.documentId, document]));
    for (const [at, element] of elements.entries()) this.#insert(element, elements[at - 1]?.instanceId);
  }

  get revision(): string {
    return this.#head.revision;
  }

  /** The same object until the next delta, which leaves it as it is. */
  get graph(): PageGraph {
    if (this.#graph) return this.#graph;
    const elements: GraphElement[] = [];
    for (let link = this.#first; link; link = link.next) elements.push(link.element);
    const [documents, scopes] = [[...this.#documents.values()], [...this.#scopes.values()]];
    this.#graph = { ...this.#head, documents, scopes, elements };
    return this.#graph;
  }

  apply(ops: readonly DeltaOp[], revision: string): void {
    for (const op of ops) this.#applyOp(op);
    this.#head.revision = revision;
    this.#graph = undefined;
  }

  #applyOp(op: DeltaOp): unknown {
    switch (op.op) {
      case 'upsert':
        this.#remove(op.element.instanceId);
        return this.#insert(op.element, op.after);
      case 'remove':
        return this.#remove(op.instanceId);
      case 'upsertScope':
        return this.#scopes.set(op.scope.scopeId, op.scope);
      case 'removeScope':
        return this.#scopes.delete(op.scopeId);
      case 'upsertDocument':
        return this.#documents.set(op.document.documentId, op.document);
      case 'removeDocument':
        return this.#documents.delete(op.documentId);
      case 'route':
        return Object.assign(this.#head, { route: op.route });
      case 'focus':
        return Object.assign(this.#head, { focus: op.focus });
    }
  }

  /** What follows an unknown element lies beyond a truncated base, and is left out. */
  #insert(element: GraphElement, after: string | undefined): void {
    const previous = after === undefined ? undefined : this.#links.get(after);
    if (after !== undefined && !previous) return;
    const link = { element, previous, next: previous ? previous.next : this.#first };
    this.#join(link, link.next);
    this.#join(previous, link);
    this.#links.set(element.instanceId, link);
  }

  #remove(instanceId: string): void {
    const link = this.#links.get(instanceId);
    if (link) this.#join(link.previous, link.next);
    this.#links.delete(instanceId);
  }

  #join(previous: Link | undefined, next: Link | undefined): void {
    if (previous) previous.next = next;
    else this.#first = next;
    if (next) next.previous = previous;
  }
}
