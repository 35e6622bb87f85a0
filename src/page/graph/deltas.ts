import type { DeltaOp } from '../../protocol/graph';
import type { ChangeSet } from './catalog';
import { type Item, inReadingOrder } from './item';
import type { LiveGraph } from './live-graph';

/** The id of the last listed element at or before `item`. */
export function listedUpTo(item: Item | undefined): string | undefined {
  let at = item;
  while (at && !at.entry) at = at.previous();
  return at?.entry?.instanceId;
}

function upserts(items: Iterable<Item>): DeltaOp[] {
  return [...items].flatMap((item): DeltaOp[] =>
    item.entry ? [{ op: 'upsert', element: item.entry, after: listedUpTo(item.previous()) }] : [],
  );
}

/** In reading order, so that each `after` is in place by the time that it is named. */
export function opsFor({ elements, scopes }: ChangeSet): DeltaOp[] {
  return [
    ...elements.flatMap(({ before, after }): DeltaOp[] =>
      before && !after ? [{ op: 'remove', instanceId: before.instanceId }] : [],
    ),
    ...scopes.map(
      ([scopeId, scope]): DeltaOp => (scope ? { op: 'upsertScope', scope } : { op: 'removeScope', scopeId }),
    ),
    ...upserts(inReadingOrder(elements.filter(({ after }) => after).map(({ item }) => item))),
  ];
}

export function opsForAll(graph: LiveGraph): DeltaOp[] {
  const scopes = [...graph.catalog.scopes.keys()].map((id): ChangeSet['scopes'][number] => [
    id,
    graph.catalog.scope(id),
  ]);
  return [...opsFor({ elements: [], scopes }), ...upserts(graph.root.where(({ entry }) => entry))];
}
