import type { Envelope } from '../../src/protocol/envelope';
import type { DeltaOp, PageGraph } from '../../src/protocol/graph';

function without<Item>(items: Item[], key: keyof Item, id: string): Item[] {
  return items.filter((item) => item[key] !== id);
}

function apply(graph: PageGraph, op: DeltaOp): PageGraph {
  const { elements, scopes, documents } = graph;
  switch (op.op) {
    case 'upsert': {
      const rest = without(elements, 'instanceId', op.element.instanceId);
      const at = rest.findIndex(({ instanceId }) => instanceId === op.after);
      if (op.after && at < 0) throw new Error(`${JSON.stringify(op)} follows an element that is not there`);
      return { ...graph, elements: rest.toSpliced(at + 1, 0, op.element) };
    }
    case 'remove':
      return { ...graph, elements: without(elements, 'instanceId', op.instanceId) };
    case 'upsertScope':
      return { ...graph, scopes: [...without(scopes, 'scopeId', op.scope.scopeId), op.scope] };
    case 'removeScope':
      return { ...graph, scopes: without(scopes, 'scopeId', op.scopeId) };
    case 'upsertDocument':
      return { ...graph, documents: [...without(documents, 'documentId', op.document.documentId), op.document] };
    case 'removeDocument':
      return { ...graph, documents: without(documents, 'documentId', op.documentId) };
    case 'route':
      return { ...graph, route: op.route };
    case 'focus':
      return { ...graph, focus: op.focus };
  }
}

/** What an observer holds after these events. Throws if the chain of revisions is broken. */
export function replicaOf(base: PageGraph, events: Envelope[]): PageGraph {
  let graph = base;
  for (const { type, payload } of events) {
    if (type !== 'web.state.delta') continue;
    if (payload.baseRevision !== graph.revision) throw new Error(`No delta follows ${graph.revision}`);
    graph = { ...(payload.ops as DeltaOp[]).reduce(apply, graph), revision: payload.revision as string };
  }
  return graph;
}
