import type { Cause } from '../../messaging/world';
import type { Change } from '../graph/catalog';
import { dialogsIn } from '../graph/happenings';
import type { Item } from '../graph/item';
import { ChangeLog } from './change-log';
import { Noise } from './noise';

/** Before this, we have not watched a page for long enough to know what changes by itself. */
const ACQUAINTED_MS = 2200;
/** On such a page, an untraced change counts once it has not come again for this long. */
const PROBATION_MS = 1100;

function nodesAround(item: Item): Node[] {
  const nodes: Node[] = [];
  for (let at: Item | undefined = item; at; at = at.parent) if (at.look) nodes.push(at.node);
  return nodes;
}

/** Decides which changes to the graph are an action's doing, and logs those. */
export class Attribution {
  readonly log = new ChangeLog();
  readonly #isAcquainted: boolean;
  /** What has changed untraced since the dispatch, and might be the action's. */
  readonly #recurring = new Noise();
  #suspects: { change: Change; at: number }[] = [];
  #hasTracedChange = false;

  constructor(
    private readonly noise: Noise,
    /** No input is given, so whatever changes does so by itself. */
    private readonly isOnlooker: boolean,
    private readonly onAccept: (changes: Change[]) => void,
  ) {
    this.#isAcquainted = noise.ageMs >= ACQUAINTED_MS;
  }

  get hasSuspects(): boolean {
    return this.#suspects.length > 0;
  }

  learn(records: MutationRecord[], cause: Exclude<Cause, 'action'>): void {
    const isByItself = cause === 'ambient' || this.isOnlooker || this.#hasTracedChange;
    (isByItself ? this.noise : this.#recurring).learn(records);
  }

  /** `isExpected` says that the action has asked a socket or worker for something. */
  take(changes: Change[], cause: Cause, isExpected: boolean): void {
    this.#hasTracedChange ||= cause === 'action' && changes.length > 0;
    const at = performance.now();
    const accepted: Change[] = [];
    // A dialog comes and goes at the end of a fade, untraced, and so would pass for noise the third time.
    const hasDialog = cause === 'untraced' && dialogsIn(changes).length > 0;
    for (const change of changes) {
      const isKnown = cause === 'action' || this.log.has(change);
      if (!isKnown && (cause === 'ambient' || (!hasDialog && this.noise.isNoisy(nodesAround(change.item))))) continue;
      if (isKnown || isExpected || this.#isAcquainted) accepted.push(change);
      else this.#suspects.push({ change, at });
    }
    this.#accept(accepted);
  }

  judgeSuspects(): void {
    const innocent = this.#suspects.filter(({ change }) => !this.#recurring.isNoisy(nodesAround(change.item)));
    const isCleared = innocent[0] && performance.now() - innocent[0].at > PROBATION_MS;
    if (isCleared) this.#accept(innocent.map(({ change }) => change));
    this.#suspects = isCleared ? [] : innocent;
  }

  /** What kept changing without becoming evidence is not to fool the next action either. */
  end(): void {
    if (this.log.net.length === 0) this.noise.adopt(this.#recurring);
  }

  #accept(changes: Change[]): void {
    for (const change of changes) this.log.add(change);
    this.onAccept(changes);
  }
}
