// What an agent was told of each `instanceId`, and whether the id still means that.
import type { GraphElement } from '../../protocol/graph';
import { ROWS } from '../../protocol/roles';
import { isSame } from '../graph/catalog';
import type { Item } from '../graph/item';
import type { LiveGraph } from '../graph/live-graph';
import { piecesOf } from '../graph/rows';
import { identifyingRow, isRetitled, isSameRow, neighboursOf } from './same-row';

interface Told {
  node: WeakRef<Node>;
  role: string;
  name: string | undefined;
  /** What its row showed. */
  row: string[] | undefined;
}

type Identity = Pick<GraphElement, 'instanceId' | 'role' | 'name'>;

/** Ids of nodes that have left the page are kept to find their successors: this many, and two for each listed element. */
const SPARE_IDS = 1000;

export class References {
  readonly #told = new Map<string, Told>();
  /** For the id of a recycled node that has been given out again, what it stood for at first. */
  readonly #first = new Map<string, Told>();
  /** For such a node, a second id that stands for what it shows now. */
  readonly #freshIds = new WeakMap<Node, string>();
  /** Fresh ids whose nodes have been recycled once more. */
  readonly #outworn = new Set<string>();
  /** Should one of these come back, it may show another row. */
  readonly #forgotten = new WeakSet<Node>();
  #sweepAt = 0;

  constructor(private readonly graph: LiveGraph) {}

  /** Returns whether the id has stood for something else. */
  remember(item: Item, identity: Identity | undefined = item.entry): boolean {
    if (!identity) return false;
    const { instanceId } = identity;
    const told = this.#told.get(instanceId);
    if (told && !this.#first.has(instanceId) && !this.#isStill(item, told)) this.#first.set(instanceId, told);
    this.#note(item, identity);
    return this.#first.has(instanceId);
  }

  /** For an element that the agent hears of as changed. That alone does not vouch for a row. */
  rememberChange(item: Item): void {
    const told = item.entry && this.#told.get(item.entry.instanceId);
    if (!told && this.#forgotten.has(item.node)) return;
    if (!told || (!item.closest(({ look }) => look?.inner.row) && !told.row)) this.remember(item);
  }

  /** After an action on the element, what the action did to its name and row does not make it stale. */
  rememberActedOn(item: Item): void {
    const { entry } = item;
    const told = entry && this.#told.get(entry.instanceId);
    const row = identifyingRow(item);
    if (!told || (!row && item.look?.inner.row) || (entry.role === 'text' && !this.#isStill(item, told))) return;
    if (told.row && row && !isSameRow(told.row, row, true) && this.#isOneOfMany(row, told)) return;
    const meantTheSame = (other: Told | undefined) => other && other.name === told.name && isSame(other.row, told.row);
    const freshId = this.#freshIds.get(item.node);
    if (freshId && meantTheSame(this.#told.get(freshId))) this.#note(item, { ...entry, instanceId: freshId });
    if (meantTheSame(this.#first.get(entry.instanceId))) this.#first.delete(entry.instanceId);
    this.#note(item, entry);
  }

  /** Where the item's own id has stood for something else, another for what it shows now. */
  freshIdFor(item: Item): string | undefined {
    const { entry, node } = item;
    if (!entry) return undefined;
    const meanings = [this.#told.get(entry.instanceId), this.#first.get(entry.instanceId)];
    if (meanings[0] ? meanings.every((told) => !told || this.#isStill(item, told)) : !this.#forgotten.has(node))
      return undefined;
    let instanceId = this.#freshIds.get(node);
    const fresh = instanceId ? this.#told.get(instanceId) : undefined;
    if (!instanceId || !fresh || !this.#isStill(item, fresh)) {
      if (instanceId && fresh) this.#outworn.add(instanceId);
      instanceId = this.graph.ids.next();
      this.#freshIds.set(node, instanceId);
    }
    this.#note(item, { ...entry, instanceId });
    return instanceId;
  }

  /** The item of an id, whatever it shows now. */
  itemOf(id: string): Item | undefined {
    const node = this.#told.get(id)?.node.deref();
    const isFresh = node && this.#freshIds.get(node) === id;
    return isFresh ? this.graph.itemOf(node) : this.graph.catalog.listed.get(id);
  }

  /** The item that was given out as `id`, if it still shows the same. */
  unchanged(id: string, asFirstShown?: boolean): Item | undefined {
    const [told, item] = [this.#meaningOf(id, asFirstShown), this.itemOf(id)];
    return item && told && this.#isStill(item, told) ? item : undefined;
  }

  /** The item that was given out as `id`, if it is still there in its row, under whatever name. */
  surviving(id: string, asFirstShown?: boolean): Item | undefined {
    const [told, item] = [this.#meaningOf(id, asFirstShown), this.itemOf(id)];
    if (!item || !told) return undefined;
    const row = identifyingRow(item);
    return !told.row || (row && isSameRow(told.row, row, false)) ? item : undefined;
  }

  /** The items that `id` stands for now. Undefined if it was never given out here. */
  resolve(id: string, asFirstShown?: boolean): Item[] | undefined {
    const told = this.#meaningOf(id, asFirstShown);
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

  #meaningOf(id: string, asFirstShown = false): Told | undefined {
    return (asFirstShown ? this.#first.get(id) : undefined) ?? this.#told.get(id);
  }

  #note(item: Item, { instanceId, role, name }: Identity): void {
    const row = identifyingRow(item);
    const known = this.#told.get(instanceId)?.node;
    const node = known?.deref() === item.node ? known : new WeakRef(item.node);
    // The map's order is that in which the ids were last given out.
    this.#told.delete(instanceId);
    this.#told.set(instanceId, { node, role, name, row: row && piecesOf(row) });
    if (this.#told.size > this.#sweepAt) this.#sweep();
  }

  #isStill(item: Item, told: Told): boolean {
    const { entry } = item;
    if (item.look?.flow === 'none' || !entry) return true;
    if (entry.role === 'text')
      return entry.name === told.name || (told.role === 'text' && !isRetitled(item, told.name));
    // Tooltips name their buttons only once the pointer has come.
    if (entry.role !== told.role || (told.name !== undefined && entry.name !== told.name)) return false;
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

  /** Forgets the oldest ids that no node on the page has, but none of the latest. */
  #sweep(): void {
    const room = SPARE_IDS + 2 * this.graph.catalog.listed.size;
    let older = this.#told.size - SPARE_IDS;
    for (const [id, told] of this.#told) {
      if (this.#told.size <= room || older-- <= 0) break;
      const node = told.node.deref();
      if (!this.#outworn.delete(id)) {
        if (node?.isConnected) continue;
        if (node) this.#forgotten.add(node);
      }
      this.#told.delete(id);
      this.#first.delete(id);
    }
    this.#sweepAt = Math.max(room, this.#told.size) * 1.1;
  }
}
