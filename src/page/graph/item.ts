import type { GraphElement } from '../../protocol/graph';
import type { Look } from './look';

/** What of an item must be read again. */
export const Dirt = {
  /** Its own look, name and state. */
  Self: 1,
  /** Its list of children. */
  Children: 2,
  /** The style of everything in it. */
  Styles: 4,
  All: 7,
  /** It is unread, yet has changed in a way that a person would see. */
  News: 8,
} as const;

const DIRT_BITS = 4;
const DIRT_MASK = (1 << DIRT_BITS) - 1;
const NO_CHILDREN: Item[] = [];

/**
 * Our record of one rendered node. Items mirror the flat tree, and stop where it is hidden.
 * Each field takes a megabyte on a page of 20,000 rows.
 */
export class Item {
  children = NO_CHILDREN;
  /** Its place among its parent's children. */
  index = 0;
  look: Look | undefined;
  entry: GraphElement | undefined;
  /** `dirt` in the lowest bits, and `unread` above them. */
  #marks: number = Dirt.All;
  dirtyChildren: Set<Item> | undefined;
  /** A text node's words. For an element it is a cache of what lies below, dropped when an update passes. */
  text: string | undefined;

  constructor(
    readonly node: Node,
    readonly parent: Item | undefined,
  ) {}

  get dirt(): number {
    return this.#marks & DIRT_MASK;
  }

  set dirt(dirt: number) {
    this.#marks = (this.#marks & ~DIRT_MASK) | dirt;
  }

  /** How many elements in it, or it itself, have been put off for a later reading. */
  get unread(): number {
    return this.#marks >> DIRT_BITS;
  }

  /** A text node's, if they can be seen. */
  get words(): string {
    return this.look ? '' : (this.text ?? '');
  }

  mark(dirt: number): void {
    this.dirt |= dirt;
    for (let child: Item = this; child.parent && !child.parent.dirtyChildren?.has(child); child = child.parent) {
      child.parent.dirtyChildren ??= new Set();
      child.parent.dirtyChildren.add(child);
    }
  }

  /** It has been put off, so nothing is known of it or of what is in it. */
  get isUnread(): boolean {
    return this.unread > 0 && !this.look && this.parent !== undefined;
  }

  countUnread(change: number): void {
    for (let at: Item | undefined = this; at; at = at.parent) at.#marks += change << DIRT_BITS;
  }

  get isDirty(): boolean {
    return this.dirt !== 0 || this.dirtyChildren !== undefined;
  }

  /** The next item in reading order, within `root`. */
  next(root?: Item): Item | undefined {
    if (this.children[0]) return this.children[0];
    for (let at: Item = this; at !== root && at.parent; at = at.parent) {
      const sibling = at.parent.children[at.index + 1];
      if (sibling) return sibling;
    }
    return undefined;
  }

  previous(): Item | undefined {
    return this.parent?.children[this.index - 1]?.last() ?? this.parent;
  }

  last(): Item {
    return this.children.at(-1)?.last() ?? this;
  }

  closest(matches: (item: Item) => unknown): Item | undefined {
    for (let at: Item | undefined = this; at; at = at.parent) if (matches(at)) return at;
    return undefined;
  }

  /** This item and those below it that match, in reading order. */
  *where(matches: (item: Item) => unknown): Generator<Item, undefined> {
    for (let at: Item | undefined = this; at; at = at.next(this)) if (matches(at)) yield at;
  }
}

export function inReadingOrder(items: Iterable<Item>): Item[] {
  const paths = [...items].map((item) => {
    const path: number[] = [];
    for (let at: Item | undefined = item; at; at = at.parent) path.push(at.index);
    return { item, path: path.reverse() };
  });
  paths.sort(({ path: a }, { path: b }) => {
    const at = a.findIndex((index, depth) => index !== b[depth]);
    return at < 0 ? a.length - b.length : (a[at] ?? 0) - (b[at] ?? -1);
  });
  return paths.map(({ item }) => item);
}
