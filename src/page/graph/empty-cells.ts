// The graph lists nothing for an empty cell, and whoever reads a row by its columns must know of it.
import type { GraphElement } from '../../protocol/graph';
import type { Item } from './item';

const CELLS = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);

const isCell = ({ look }: Item) => look && CELLS.has(look.role);

function firstListedIn(cell: Item): Item | undefined {
  let at: Item | undefined = cell;
  while (at && !at.entry) at = at.next(cell);
  return at;
}

/** Gives a function that adds to an item's entry how many empty cells lie right before it. */
export function emptyCellCounter(): (item: Item, entry: GraphElement) => GraphElement {
  // A table without headers may only lay out the page.
  const hasHeaders = new Map<Node, boolean>();
  return (item, entry) => {
    const table = entry.rowId ? item.parent?.look?.inner.scope : undefined;
    if (table && !hasHeaders.has(table)) hasHeaders.set(table, table.querySelector('th, [role=columnheader]') !== null);
    const cell = table && hasHeaders.get(table) ? item.closest(isCell) : undefined;
    if (!cell?.parent || firstListedIn(cell) !== item) return entry;
    let emptyCellsBefore = 0;
    for (let at = cell.index - 1; at >= 0; at--) {
      const before = cell.parent.children[at] as Item;
      if (firstListedIn(before)) break;
      if (isCell(before)) emptyCellsBefore++;
    }
    return emptyCellsBefore > 0 ? { ...entry, emptyCellsBefore } : entry;
  };
}
