// The row, item, card, group or dialog around an element, which is what tells look-alikes apart.

import { DIALOGS, ROWS } from '../../protocol/roles';
import { fold, shorten } from '../../protocol/text';
import type { Item } from './item';
import { textOf } from './text';

const GROUPS = /^(?:group|radiogroup|region|form|figure|tabpanel|treeitem)$/;
const CARD_CLASS = /(?:^|[\s_-])(?:card|row|item|tile)(?:$|\s)/i;
/** The names of these say what they do, not which row they are in. */
const SAYS_NOTHING_OF_ROW = /^(?:button|menuitem|textbox|combobox|spinbutton|switch|slider|row|gridcell)$/;
const MOST_PIECES = 40;

const knownPieces = new WeakMap<Item, string[]>();

export function forgetPieces(item: Item): void {
  knownPieces.delete(item);
}

/** The texts that the item shows, one for each element. */
export function piecesOf(item: Item): string[] {
  let pieces = knownPieces.get(item);
  if (!pieces) {
    pieces = [];
    knownPieces.set(item, pieces);
    for (const { entry } of item.where((each) => each.entry?.name && !SAYS_NOTHING_OF_ROW.test(each.entry.role))) {
      if (pieces.push(entry?.name ?? '') === MOST_PIECES) break;
    }
  }
  return pieces;
}

function isDeclaredRow({ look }: Item): boolean {
  return look !== undefined && (ROWS.has(look.role) || DIALOGS.has(look.role));
}

function isRepeated(element: Element): boolean {
  const isTwin = (sibling: Element | null) =>
    sibling?.localName === element.localName && sibling.classList[0] === element.classList[0];
  return isTwin(element.previousElementSibling) || isTwin(element.nextElementSibling);
}

function isContainer(item: Item): boolean {
  const { look } = item;
  if (!look || look.flow === 'cell' || look.role.endsWith('cell')) return false;
  if (isDeclaredRow(item) || GROUPS.test(look.role) || (look.inner.scope === item.node && !look.role)) return true;
  const element = item.node as Element;
  if (element.localName === 'section' || CARD_CLASS.test(element.getAttribute('class') ?? '')) return true;
  return (look.flow === 'block' || element.localName.includes('-')) && look.role !== 'rowgroup' && isRepeated(element);
}

/** The containers around `item` that show some other text, from the nearest out to the first real row or dialog. */
export function* containersOf(item: Item): Generator<Item, undefined> {
  const own = item.entry?.name;
  for (let at = item.parent; at; at = at.parent) {
    if (!isContainer(at) || piecesOf(at).every((piece) => piece === own)) continue;
    yield at;
    if (isDeclaredRow(at)) return;
  }
}

/** The nearest real row where there is one, else the nearest container. */
export function rowOf(item: Item): Item | undefined {
  if (!item.parent?.look?.inner.row) return containersOf(item).next().value;
  const containers = [...containersOf(item)];
  const outermost = containers.at(-1);
  return outermost?.look && ROWS.has(outermost.look.role) && outermost.look.role !== 'article'
    ? outermost
    : containers[0];
}

export function rowTextOf(item: Item): string | undefined {
  const row = rowOf(item);
  if (!row) return undefined;
  const pieces = piecesOf(row);
  // A dialog or region is named by its heading.
  return shorten(pieces.slice(row.entry && pieces[0] === pieces[1] ? 1 : 0).join(' · '), 200);
}

const foldedTexts = new WeakMap<string[], string>();

/** All that a container shows, folded. It is cached for as long as the container is unchanged. */
export function foldedTextOf(container: Item): string {
  const pieces = piecesOf(container);
  let text = foldedTexts.get(pieces);
  if (text === undefined) {
    text = fold(`${textOf(container)}\n${pieces.join('\n')}`);
    foldedTexts.set(pieces, text);
  }
  return text;
}

/** The table row, list item or article whose first words are this item's. */
export function rowBegunBy(item: Item): Item | undefined {
  const row = item.closest(({ node }) => node === item.parent?.look?.inner.row);
  return row?.where(({ entry }) => entry?.name).next().value === item ? row : undefined;
}
