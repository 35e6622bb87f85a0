import type { GraphElement, GraphScope } from '../../protocol/graph';
import type { Item } from './item';
import type { Look } from './look';

/** One element's change. `item` is where it is now, or where it last was. */
export interface Change {
  before: GraphElement | undefined;
  after: GraphElement | undefined;
  item: Item;
  moved: boolean;
}

export interface ChangeSet {
  elements: Change[];
  scopes: [scopeId: string, scope: GraphScope | undefined][];
}

const NONE: ReadonlySet<Item> = new Set();

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || (a !== undefined && b !== undefined && JSON.stringify(a) === JSON.stringify(b));
}

class Index {
  readonly #items = new Map<string, Set<Item>>();

  get(key: string): ReadonlySet<Item> {
    return this.#items.get(key) ?? NONE;
  }

  withAny(keys: Iterable<string>): Item[] {
    return [...keys].flatMap((key) => [...this.get(key)]);
  }

  move(item: Item, from: string | undefined, to: string | undefined): void {
    if (from === to) return;
    const old = from ? this.#items.get(from) : undefined;
    if (from && old?.delete(item) && old.size === 0) this.#items.delete(from);
    if (to) this.#items.set(to, (this.#items.get(to) ?? new Set<Item>()).add(item));
  }
}

/** Finds items by id and role, and notes each change to what is listed. */
export class Catalog {
  readonly byRole = new Index();
  readonly byStableId = new Index();
  readonly listed = new Map<string, Item>();
  readonly scopes = new Map<string, Item>();
  readonly #scopeOf = new WeakMap<Item, GraphScope>();
  /** Off while what was put off is read, which is no change to the page. */
  isRecording = true;
  #changes = new Map<string, Omit<Change, 'after'>>();
  #scopeChanges = new Set<string>();

  setLook(item: Item, look: Look | undefined): void {
    this.byRole.move(item, item.look?.role, look?.role);
    this.byStableId.move(item, item.look?.stableId, look?.stableId);
    item.look = look;
  }

  setEntry(item: Item, entry: GraphElement | undefined): void {
    const old = item.entry;
    if (isSame(old, entry)) return;
    if (!item.look) this.byRole.move(item, old?.role, entry?.role);
    if (old && old.instanceId !== entry?.instanceId && this.listed.get(old.instanceId) === item) {
      this.#note(old.instanceId, item);
      this.listed.delete(old.instanceId);
    }
    if (entry) {
      this.#note(entry.instanceId, item);
      this.listed.set(entry.instanceId, item);
    }
    item.entry = entry;
  }

  scope(id: string): GraphScope | undefined {
    const item = this.scopes.get(id);
    return item && this.#scopeOf.get(item);
  }

  setScope(item: Item, scope: GraphScope | undefined): void {
    const old = this.#scopeOf.get(item);
    if (isSame(old, scope)) return;
    if (old && this.scopes.get(old.scopeId) === item) this.scopes.delete(old.scopeId);
    if (scope) this.scopes.set(scope.scopeId, item);
    for (const each of [old, scope]) if (each && this.isRecording) this.#scopeChanges.add(each.scopeId);
    if (scope) this.#scopeOf.set(item, scope);
    else this.#scopeOf.delete(item);
  }

  takeChanges(): ChangeSet {
    const elements: Change[] = [];
    for (const [id, change] of this.#changes) {
      const after = this.listed.get(id)?.entry;
      if (after ? change.moved || !isSame(change.before, after) : change.before) elements.push({ ...change, after });
    }
    const scopes = [...this.#scopeChanges].map((id): ChangeSet['scopes'][number] => [id, this.scope(id)]);
    this.#changes = new Map();
    this.#scopeChanges = new Set();
    return { elements, scopes };
  }

  #note(id: string, item: Item): void {
    if (!this.isRecording) return;
    const holder = this.listed.get(id);
    const change = this.#changes.get(id) ?? { before: holder?.entry, item: holder ?? item, moved: false };
    change.moved ||= change.item !== item;
    change.item = item;
    this.#changes.set(id, change);
  }
}
