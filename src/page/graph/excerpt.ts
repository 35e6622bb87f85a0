import type { Excerpt, ParamsOf } from '../../messaging/frame';
import type { GraphElement, GraphScope } from '../../protocol/graph';
import { fold } from '../../protocol/text';
import type { ChildFrames } from '../child-frames';
import { isSame } from './catalog';
import { emptyCellCounter } from './empty-cells';
import type { Item } from './item';
import type { LiveGraph } from './live-graph';
import { countAfter, estimateUnread, goesOnFor } from './paging';
import { stateOf } from './state';

/** A document this small is read whole at once, so that `omitted` is exact. */
const SMALL_DOCUMENT = 4000;

/** The item of a scope, a row or any listed container. */
export function scopeItem(graph: LiveGraph, id: string): Item | undefined {
  const { scopes, listed, byRole } = graph.catalog;
  const known = scopes.get(id) ?? listed.get(id);
  if (known) return known;
  const declared = [...scopes.values()].find(({ node }) => (node as Element).getAttribute('data-uiap-scope') === id);
  if (declared || !id.startsWith(graph.ids.documentId)) return declared;
  return byRole.withAny(['row', 'listitem', 'article']).find(({ node }) => graph.ids.of(node) === id);
}

function matcherOf(query = ''): (entry: GraphElement) => boolean {
  const words = fold(query).split(' ').filter(Boolean);
  return ({ name, state, stableId }) => {
    if (words.length === 0) return true;
    const text = fold(`${name ?? ''} ${state?.textValue ?? ''} ${stableId ?? ''}`);
    return words.every((word) => text.includes(word));
  };
}

/** A script can set a field's value without our hearing of it. */
function touchChangedFields(graph: LiveGraph, items: Item[]): boolean {
  const changed = items.filter(
    ({ look, node, entry }) =>
      look?.leaf && entry?.state && !look.inner.secret && !isSame(entry.state, stateOf(node as Element, entry.role)),
  );
  for (const { node } of changed) graph.touch(node);
  return changed.length > 0;
}

function scopesOf({ catalog }: LiveGraph, items: Item[]): GraphScope[] {
  const scopes = new Map<string, GraphScope>();
  function add(id: string | undefined): void {
    const scope = id && !scopes.has(id) ? catalog.scope(id) : undefined;
    if (!scope) return;
    add(scope.parentScopeId);
    scopes.set(scope.scopeId, scope);
  }
  for (const { entry } of items) add(entry?.scopeId);
  for (const [id, { children }] of catalog.scopes) if (catalog.scope(id)?.opaque || children.length === 0) add(id);
  return [...scopes.values()];
}

/** The part of the graph that a request asks for, and the items that it tells of. */
export async function excerptOf(
  graph: LiveGraph,
  frames: ChildFrames,
  request: ParamsOf<'excerpt'>,
): Promise<[Excerpt, Item[]]> {
  const { after, scope, query, max } = request;
  const isInOrder = !scope && !query;
  const isLarge = () => document.getElementsByTagName('*').item(SMALL_DOCUMENT) !== null;
  await graph.readUntil(() => isInOrder && goesOnFor(graph, after, max) && isLarge());
  if (after) graph.hurry();

  const nothing = { elements: [], scopes: [], omitted: 0 };
  const root = scope ? scopeItem(graph, scope) : graph.root;
  if (!root) return [{ ...nothing, lacksScope: true }, []];
  const last = after ? graph.catalog.listed.get(after) : undefined;
  if (after && !last) return [{ ...nothing, lost: true }, []];
  const matches = matcherOf(query);
  const withEmptyCells = request.emptyCells ? emptyCellCounter() : undefined;
  // A frame further on adds to what is omitted, and has to be found.
  const stopsAtBudget = isInOrder && (!after || graph.catalog.byRole.get('iframe').size === 0);

  function collect(within: Item): [Excerpt, Item[]] {
    const excerpt: Excerpt = { elements: [], scopes: [], omitted: 0 };
    const items: Item[] = [];
    for (let item: Item | undefined = last ?? within; item; item = item.next(within)) {
      const { entry } = item;
      if (!entry) continue;
      if (item !== last && matches(entry)) {
        if (items.length < max) {
          excerpt.elements.push(withEmptyCells?.(item, entry) ?? entry);
          items.push(item);
        } else if (stopsAtBudget) break;
        else excerpt.omitted++;
      }
      const child = entry.role === 'iframe' ? frames.documentIn(item.node) : undefined;
      if (child) excerpt.elements.push(child);
    }
    if (stopsAtBudget) excerpt.omitted = countAfter(graph, last, items);
    return [excerpt, items];
  }

  let [excerpt, items] = collect(root);
  if (touchChangedFields(graph, items)) {
    graph.sync();
    [excerpt, items] = collect(root);
  }
  if (!graph.isComplete) {
    excerpt.omitted += estimateUnread(graph, after !== undefined);
    excerpt.estimated = true;
  }
  excerpt.scopes = scopesOf(graph, items);
  return [excerpt, items];
}
