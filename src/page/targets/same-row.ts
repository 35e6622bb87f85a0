// Whether a row is still the one that an agent was told of. Lists keep their nodes and rewrite their words.
import { DIALOGS } from '../../protocol/roles';
import { isSame } from '../graph/catalog';
import type { Item } from '../graph/item';
import { piecesOf, rowBegunBy, rowOf } from '../graph/rows';

const NEIGHBOURS = 50;

export function identifyingRow(item: Item): Item | undefined {
  const row = item.look ? rowOf(item) : undefined;
  return row && !DIALOGS.has(row.look?.role ?? '') ? row : undefined;
}

export function neighboursOf(row: Item): Item[] {
  return (
    row.parent?.children
      .slice(Math.max(0, row.index - NEIGHBOURS), row.index + NEIGHBOURS)
      .filter((each) => each !== row && each.look) ?? []
  );
}

const withoutNumbers = (pieces: string[]) => pieces.map((piece) => piece.replace(/\d+/g, '0'));

/**
 * Whether a row that showed `told` is the same row now. Its leading words must remain, and single it out.
 * Beyond that only numbers may differ, unless the agent's own action on it made the change.
 */
export function isSameRow(told: string[], row: Item, wasActedOn: boolean): boolean {
  const now = piecesOf(row);
  if (isSame(told, now)) return true;
  const title = told.findIndex((piece) => /\p{L}/u.test(piece)) + 1;
  const kept = wasActedOn ? title : Number.POSITIVE_INFINITY;
  if (!isSame(withoutNumbers(told.slice(0, kept)), withoutNumbers(now.slice(0, kept)))) return false;

  const words = (pieces: string[]) => pieces.join(' ').split(' ');
  const [before, after] = [words(told), words(now)];
  const differsAt = before.findIndex((word, at) => word !== after[at]);
  const lead = differsAt < 0 ? before : before.slice(0, differsAt);
  const neighbours = neighboursOf(row);
  if (neighbours.length === 0) return wasActedOn || isSame(told.slice(0, title), now.slice(0, title));
  return lead.length > 0 && !neighbours.some((other) => isSame(words(piecesOf(other)).slice(0, lead.length), lead));
}

/** Whether a run of text begins one row of several, and now calls it something else. A text that only goes on does not. */
export function isRetitled(text: Item, told = ''): boolean {
  const name = text.entry?.name ?? '';
  if (name.startsWith(told) && !/^\d/.test(name.slice(told.length))) return false;
  const row = rowBegunBy(text);
  return row !== undefined && neighboursOf(row).length > 0;
}
