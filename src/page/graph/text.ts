// The visible text of items.
import { mask } from '../secrets/mask';
import type { Item } from './item';

// Marks that survive the folding of white space. A page's own are taken out first.
const BREAK = '\u{1}';
const CELL = '\u{2}';
const KEPT_SPACE = '\u{3}';
const KEPT_LINE = '\u{4}';
const MARKS = new RegExp(`[${BREAK}-${KEPT_LINE}]`, 'g');
const DIRECTION_MARKS = /[\u200e\u200f\u2066-\u2069]/g;
const LEAD = 4000;
const CELL_GAP = new RegExp(` ?${CELL}[ ${CELL}]*`, 'g');

export function wordsOf(data: string, keepsSpace: boolean): string {
  const clean = data.replace(MARKS, '').replace(DIRECTION_MARKS, '');
  return keepsSpace ? clean.replace(/[ \t]/g, KEPT_SPACE).replaceAll('\n', KEPT_LINE) : clean.replace(/\s+/g, ' ');
}

/** Each cell has a mark at both ends, so an empty one keeps its column. */
function tabsFor(gap: string, at: number): string {
  return '\t'.repeat(Math.max(gap.replaceAll(' ', '').length >> 1, at > 0 ? 1 : 0));
}

/** Joined words as lines, with a tab between the cells of a row. */
function toLines(joined: string): string {
  const lines = joined
    .split(BREAK)
    .map((line) => line.replace(/ {2,}/g, ' ').trim().replace(CELL_GAP, tabsFor).trimEnd());
  return mask(lines.filter(Boolean).join('\n').replaceAll(KEPT_SPACE, ' ').replaceAll(KEPT_LINE, '\n').trimEnd());
}

function joinedWords(item: Item): string {
  if (!item.look) return item.words;
  if (item.text === undefined) {
    const { flow, listing } = item.look;
    const edge =
      flow === 'block' ? BREAK : flow === 'cell' ? CELL : listing === 'always' && item.look.role !== 'link' ? ' ' : '';
    let text = edge;
    for (const child of item.children) text += joinedWords(child);
    item.text = text + edge;
  }
  return item.text;
}

export function textOf(item: Item): string {
  return toLines(joinedWords(item));
}

/** The start of `textOf`, for a summary of what may be a whole page. No number is cut, which could unmask it. */
export function leadOf(item: Item): string {
  const words = joinedWords(item);
  return toLines(words.length > LEAD ? words.slice(0, LEAD).replace(/(?<![\d\s-])[\d\s-]*$/, '') : words);
}

/** Whether the item's text runs on with the text around it. */
export function flowsInline(item: Item): boolean {
  return (
    !item.look ||
    (item.look.flow === 'inline' &&
      item.look.listing !== 'always' &&
      item.look.inner.scope !== item.node &&
      item.look.inner.live !== item.node &&
      !item.entry)
  );
}

/** Splits the text directly in `block` into runs. `visit` gets each text item, and the run that it starts, if any. */
export function forEachRun(block: Item, visit: (textItem: Item, run: string) => void): void {
  let first: Item | undefined;
  let run = '';
  function close(): void {
    if (first) visit(first, toLines(run).trim());
    first = undefined;
    run = '';
  }
  function follow(item: Item): void {
    for (const child of item.children) {
      if (child.look) {
        if (flowsInline(child)) follow(child);
        else if (child.look.flow !== 'none' || child.entry) close();
      } else if (!first && child.words.trim()) {
        first = child;
        run = child.words;
      } else {
        if (first) run += child.words;
        if (child.entry) visit(child, '');
      }
    }
  }
  follow(block);
  close();
}
