// Which rows of a long list can wait while an action is done elsewhere.
import { isElement } from '../dom/tree';
import type { Item } from './item';

const LONG_LIST = 100;
const END_ROWS = 20;

/** An item's children are replaced as a whole, so this cannot go stale. */
const unlikeTheLast = new WeakMap<Item[], Set<Item>>();

/** The rows whose tag differs from the one before, such as a button among paragraphs. */
function oddOnesOf(rows: Item[]): Set<Item> {
  const odd = new Set<Item>();
  let lastTag = '';
  for (const row of rows) {
    if (!isElement(row.node)) continue;
    const tag = row.node.localName;
    if (tag !== lastTag) odd.add(row);
    lastTag = tag;
  }
  unlikeTheLast.set(rows, odd);
  return odd;
}

export function isOutsideLongLists(item: Item): boolean {
  const rows = item.parent?.children ?? [];
  if (rows.length < LONG_LIST || item.index < END_ROWS || item.index >= rows.length - END_ROWS) return true;
  return (unlikeTheLast.get(rows) ?? oddOnesOf(rows)).has(item);
}
