// What an agent was told of each `instanceId`, and whether the id still means that.
import type { GraphElement } from '../../protocol/graph';
import { DIALOGS, ROWS } from '../../protocol/roles';
import { isSame } from '../graph/catalog';
import type { Item } from '../graph/item';
import type { LiveGraph } from '../graph/live-graph';
import { isRepeated, piecesOf, rowOf } from '../graph/rows';

interface Told {
  node: WeakRef<Node>;
  role: string;
  name: string | undefined;
  /** What its row showed. */
  row: string[] | undefined;
}

/** Ids of nodes that have left the page are kept to find their successors: this many, and two for each listed element. */
const SPARE_IDS = 1000;
const NEIGHBOURS = 50;

function identifyingRow(item: Item): Item | undefined {
  const row = item.look ? rowOf(item) : undefined;
  return row && !DIALOGS.has(row.look?.role ?? '') ? row : undefined;
}

function neighboursOf(row: Item): Item[] {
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
function isSameRow(told: string[], row: Item, wasActedOn: boolean): boolean {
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

/** Whether a row is beyond doubt the one that showed `told`, so that a new name in it cannot stand for another record. */
function isSurelyRow(told: string[], row: Item): boolean {
  if (!row.look?.inner.row && !isRepeated(row.node as Element)) return true;
  return isSameRow(told, row, false) && !neighboursOf(row).some((other) => isSame(piecesOf(other), piecesOf(row)));
}

export class References {
  readonly #told = new Map<string, Told>();
  /** Should one of these come back, it may show another row. */
  readonly #forgotten = new WeakSet<Node>();
  readonly #freshIds = new WeakMap<Node, string>();
  #sweepAt = 0;

  constructor(private readonly graph: LiveGraph) {}

  remember(item: Item, entry: Pick<GraphElement, 'instanceId' | 'role' | 'name'> | undefined = item.entry): void {
    if (!entry) return;
    const { instanceId, role, name } = entry;
    const row = identifyingRow(item);
    const known = this.#told.get(instanceId)?.node;
    const node = known?.deref() === item.node ? known : new WeakRef(item.node);
    // The map's order is that in which the ids were last given out.
    this.#told.delete(instanceId);
    this.#told.set(instanceId, { node, role, name, row: row && piecesOf(row) });
    if (this.#told.size > this.#sweepAt) this.#sweep();
  }

  /** For an element that the agent hears of as changed. That alone does not vouch for a row. */
  rememberChange(item: Item): void {
    const told = item.entry && this.#told.get(item.entry.instanceId);
    if (!told && this.#forgotten.has(item.node)) return;
    const isInNoRow = !item.closest(({ look }) => look?.inner.row) && !told?.row;
    const renamedIn = told?.name === item.entry?.name ? undefined : identifyingRow(item);
    if (!told || isInNoRow || (renamedIn && told.row && isSurelyRow(told.row, renamedIn))) this.remember(item);
  }

  /** Where the item's own id still stands for what it showed earlier, a second one for what it shows now. */
  freshIdFor(item: Item): string | undefined {
    const { entry, node } = item;
    if (!entry) return undefined;
    const holds = (id: string) => {
      const told = this.#told.get(id);
      return told ? this.#isStill(item, told) : !this.#forgotten.has(node);
    };
    if (holds(entry.instanceId)) return undefined;
    const earlier = this.#freshIds.get(node);
    if (earlier && this.#told.has(earlier) && holds(earlier)) return earlier;
    // A node that is recycled for ever must not gather ids.
    if (earlier) this.#told.delete(earlier);
    const instanceId = this.graph.ids.next();
    this.#freshIds.set(node, instanceId);
    this.remember(item, { ...entry, instanceId });
    return instanceId;
  }

  /** After an action on the element, what the action did to its name and row does not make it stale. */
  rememberActedOn(item: Item): void {
    const told = item.entry && this.#told.get(item.entry.instanceId);
    const row = identifyingRow(item);
    const isAloneInRow = !row && item.look?.inner.row;
    if (told && !isAloneInRow && (!told.row || !row || isSameRow(told.row, row, true) || !this.#isOneOfMany(row, told)))
      this.remember(item);
  }

  /** The item that was given out as `id`, if it still shows the same. */
  unchanged(id: string): Item | undefined {
    const told = this.#told.get(id);
    const node = told?.node.deref();
    const item =
      this.graph.catalog.listed.get(id) ??
      (node && this.#freshIds.get(node) === id ? this.graph.itemOf(node) : undefined);
    return item && told && this.#isStill(item, told) ? item : undefined;
  }

  /** The item that was given out as `id`, if it is still there in its row, under whatever name. */
  surviving(id: string): Item | undefined {
    const told = this.#told.get(id);
    const item = this.graph.catalog.listed.get(id);
    if (!item || !told) return undefined;
    const row = identifyingRow(item);
    return !told.row || (row && isSameRow(told.row, row, false)) ? item : undefined;
  }

  /** The items that `id` stands for now. Undefined if it was never given out here. */
  resolve(id: string): Item[] | undefined {
    const told = this.#told.get(id);
    const listed = this.graph.catalog.listed.get(id);
    if (!told) return listed && (this.#forgotten.has(listed.node) ? [] : [listed]);
    const node = told.node.deref();
    const own = listed ?? (node && this.graph.itemOf(node));
    if (own && this.#isStill(own, told)) return [own];
    const fits = (item: Item) => {
      const row = item.entry?.name === told.name ? identifyingRow(item) : item;
      return row !== item && isSame(row && piecesOf(row), told.row);
    };
    return [...this.graph.catalog.byRole.get(told.role)].filter(fits);
  }

  #isStill(item: Item, told: Told): boolean {
    if (item.look?.flow === 'none' || !item.entry || item.entry.role === 'text') return true;
    // Tooltips name their buttons only once the pointer has come.
    if (item.entry.role !== told.role || (told.name !== undefined && item.entry.name !== told.name)) return false;
    const row = identifyingRow(item);
    if (!told.row || !row) return !told.row || !item.look?.inner.row;
    return isSameRow(told.row, row, false) || !this.#isOneOfMany(row, told);
  }

  /** A container that only looks like a row identifies nothing unless its neighbours hold look-alikes. */
  #isOneOfMany(row: Item, { role, name }: Told): boolean {
    if (ROWS.has(row.look?.role ?? '')) return true;
    const neighbours = new Set(neighboursOf(row));
    const isLookAlike = (item: Item) =>
      item.entry && item.entry.name === name && item.closest((at) => neighbours.has(at));
    return [...this.graph.catalog.byRole.get(role)].some(isLookAlike);
  }

  /** Forgets the oldest ids of nodes that have left the page, but none of the latest. */
  #sweep(): void {
    const room = SPARE_IDS + 2 * this.graph.catalog.listed.size;
    let older = this.#told.size - SPARE_IDS;
    for (const [id, told] of this.#told) {
      if (this.#told.size <= room || older-- <= 0) break;
      const node = told.node.deref();
      if (node?.isConnected) continue;
      if (node) this.#forgotten.add(node);
      this.#told.delete(id);
    }
    this.#sweepAt = Math.max(room, this.#told.size) * 1.1;
  }
}
