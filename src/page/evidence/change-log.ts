import type { ChangedElement, Changes } from '../../protocol/action';
import type { ElementState, GraphElement } from '../../protocol/graph';
import { limits } from '../../protocol/limits';
import { type Change, isSame } from '../graph/catalog';
import { type Item, inReadingOrder } from '../graph/item';
import { mask } from '../secrets/mask';

/** Up to this many changes, what was only drawn anew is told last. */
const MOST_COMPARED = 1000;

function essenceOf(entry: GraphElement | undefined): unknown {
  return entry && [entry.role, entry.name, entry.state];
}

/** The graph leaves out a state that is the usual one, but a return to it is news. */
function comparedWith({ name, state: was }: GraphElement, entry: GraphElement): ChangedElement {
  const ended: ElementState = {};
  if (was?.enabled === false && entry.state?.enabled === undefined) ended.enabled = true;
  for (const flag of ['invalid', 'busy', 'readonly'] as const)
    if (was?.[flag] && !entry.state?.[flag]) ended[flag] = false;
  return {
    ...entry,
    ...(Object.keys(ended).length > 0 && { state: { ...entry.state, ...ended } }),
    ...(entry.rowId && name && name !== entry.name && { formerName: mask(name) }),
  };
}

/** Leaves out each row, and each element in none, that went and came again just as it was. */
function withoutRedrawn(changes: Change[]): Change[] {
  const unitsOf = (side: 'before' | 'after') => {
    const own = changes.filter((change) => !(change.before && change.after) && change[side]);
    const units = [...Map.groupBy(own, (change) => change[side]?.rowId ?? change).values()];
    return Map.groupBy(units, (unit) => JSON.stringify(unit.map((change) => essenceOf(change[side]))));
  };
  const went = unitsOf('before');
  const redrawn = new Set<Change>();
  for (const [essence, came] of went.size > 0 ? unitsOf('after') : []) {
    const same = went.get(essence) ?? [];
    const count = Math.min(came.length, same.length);
    for (const change of [...came.slice(0, count), ...same.slice(0, count)].flat()) redrawn.add(change);
  }
  return changes.filter((change) => !redrawn.has(change));
}

function isTooltip(item: Item): boolean {
  return item.closest(({ look, entry }) => (look?.role ?? entry?.role) === 'tooltip') !== undefined;
}

/** The net effect of many graph updates: a spinner that came and went is none. */
export class ChangeLog {
  readonly #changes = new Map<string, Change>();
  #net: Change[] | undefined;

  has({ before, after }: Change): boolean {
    return this.#changes.has((before ?? after)?.instanceId ?? '');
  }

  add(change: Change): void {
    const id = (change.before ?? change.after)?.instanceId ?? '';
    const earlier = this.#changes.get(id);
    this.#changes.set(
      id,
      earlier ? { ...change, before: earlier.before, moved: earlier.moved || change.moved } : change,
    );
    this.#net = undefined;
  }

  get net(): Change[] {
    this.#net ??= this.#reckon();
    return this.#net;
  }

  /** Tooltips come with the pointer, and show nothing of what a press did. */
  isEvidence(countsTooltips: boolean): boolean {
    return this.net.some(({ item }) => countsTooltips || !isTooltip(item));
  }

  /** What to tell the agent. `tell` hears of each item in that, and may give it a fresh id. */
  summary(tell: (item: Item) => string | undefined): Changes {
    const news =
      this.net.length > limits.listedChanges && this.net.length < MOST_COMPARED ? withoutRedrawn(this.net) : this.net;
    const present = new Map(this.net.filter(({ after }) => after).map((change) => [change.item, change]));
    const first = news === this.net ? [] : inReadingOrder(news.flatMap(({ after, item }) => (after ? item : [])));
    const items = inReadingOrder(
      [...new Set([...first, ...inReadingOrder(present.keys())])].slice(0, limits.listedChanges),
    );
    const gone = [...new Set([...news, ...this.net])]
      .flatMap(({ before, after }) => (after ? [] : (before ?? [])))
      .slice(0, limits.listedChanges);
    const lists: Required<Pick<Changes, 'added' | 'updated' | 'removed'>> = {
      added: [],
      updated: [],
      removed: gone.map(({ instanceId, role, name }) => ({ instanceId, role, name })),
    };
    for (const item of items) {
      const before = present.get(item)?.before;
      const freshId = tell(item);
      const entry = item.entry && (freshId ? { ...item.entry, freshId } : item.entry);
      if (entry && before) lists.updated.push(comparedWith(before, entry));
      else if (entry) lists.added.push(entry);
    }
    const omitted = this.net.length - items.length - gone.length;
    return {
      ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
      ...(omitted > 0 && { omitted }),
    };
  }

  #reckon(): Change[] {
    const all = [...this.#changes.values()];
    // Text that is written again is not moved, but an element that is put elsewhere is.
    const net = all.filter(({ before, after, moved, item }) => !isSame(before, after) || (moved && after && item.look));
    const came = net.filter(({ before }) => !before).map(({ after }) => essenceOf(after));
    const went = net.filter(({ after }) => !after).map(({ before }) => essenceOf(before));
    // A page that draws the same thing anew has not changed.
    return came.length === went.length && isSame(came, went) ? net.filter(({ before, after }) => before && after) : net;
  }
}
