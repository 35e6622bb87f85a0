// Where a page of the graph ends, and how much follows it.
import type { Item } from './item';
import type { LiveGraph } from './live-graph';

/** An estimate of what is omitted errs on the high side. */
const ESTIMATE_MARGIN = 1.2;

/** For one state of a graph, how many elements are listed up to each item at which a page of it has ended. */
const pageEnds = new WeakMap<LiveGraph, { state: string; counts: Map<Item, number> }>();
const estimatedSizes = new WeakMap<LiveGraph, number>();

/** Whether more than `count` elements are listed from the start, or after that id, before the first that is unread. */
export function goesOnFor({ root, catalog }: LiveGraph, after: string | undefined, count: number): boolean {
  if (catalog.listed.size <= count) return false;
  let listed = 0;
  for (let item = (after ? catalog.listed.get(after) : root)?.next(); item && !item.isUnread; item = item.next())
    if (item.entry && ++listed > count) return true;
  return false;
}

/** How many listed elements follow a page that holds all between `last` and its end. Paging on does not count them again. */
export function countAfter(graph: LiveGraph, last: Item | undefined, page: Item[]): number {
  const state = `${graph.version} ${graph.isComplete}`;
  const known = pageEnds.get(graph);
  const counts = known?.state === state ? known.counts : new Map<Item, number>();
  let count = page.length + ((last && counts.get(last)) ?? 0);
  if (last && !counts.has(last)) for (let at: Item | undefined = last; at; at = at.previous()) if (at.entry) count++;
  const end = page.at(-1);
  if (end) pageEnds.set(graph, { state, counts: counts.set(end, count) });
  return graph.catalog.listed.size - count;
}

/** How many elements the unread parts may hold. From page to page the whole does not grow, unless it proves too low. */
export function estimateUnread(graph: LiveGraph, isNextPage: boolean): number {
  const { size } = graph.catalog.listed;
  const fresh = Math.ceil((size / graph.coverage) * ESTIMATE_MARGIN);
  const earlier = (isNextPage && estimatedSizes.get(graph)) || 0;
  const whole = earlier > size ? Math.min(earlier, fresh) : fresh;
  estimatedSizes.set(graph, whole);
  return whole - size;
}
