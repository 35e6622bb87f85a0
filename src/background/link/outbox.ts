import type { Envelope } from '../../protocol/envelope';
import { limits } from '../../protocol/limits';
import type { LinkItem } from '../../protocol/link';

/** A character takes at most three bytes, and the rest is room for the batch's envelope. */
const MAX_ITEM_LENGTH = limits.linkBodyBytes / 4;
const BATCH = { items: 1000, length: 4_000_000 };
const QUEUE = { items: limits.keptEvents, length: 2 * MAX_ITEM_LENGTH };

export interface Parcel {
  /** Serialised once, which both measures the item and freezes it. */
  json: string;
  /** Only an event outlives the link that it was queued for. */
  event?: { sessionId: string | undefined; urgent: boolean; onAcknowledged(): void };
}

/** Throws for an item that no batch could carry. */
export function pack(item: LinkItem | Envelope, event?: Parcel['event']): Parcel {
  const json = JSON.stringify(item);
  if (json.length > MAX_ITEM_LENGTH) throw new Error('The message is too large to send: ask for less');
  return { json, event };
}

/** What the controller has not acknowledged yet, oldest first. */
export class Outbox {
  #parcels: Parcel[] = [];
  #length = 0;

  get size(): number {
    return this.#parcels.length;
  }

  get oldest(): Parcel | undefined {
    return this.#parcels[0];
  }

  /** The sessions that queued events are for. */
  get sessionIds(): string[] {
    return this.#parcels.flatMap(({ event }) => event?.sessionId ?? []);
  }

  add(parcel: Parcel): void {
    this.#parcels.push(parcel);
    this.#length += parcel.json.length;
    while (this.#parcels.length > QUEUE.items || this.#length > QUEUE.length) {
      // Progress goes before results do. An answer stays, as an agent is waiting for it.
      const progress = this.#parcels.findIndex(({ event }) => event?.urgent === false);
      const index = progress >= 0 ? progress : this.#parcels.findIndex(({ event }) => event);
      if (index < 0) return;
      for (const { json } of this.#parcels.splice(index, 1)) this.#length -= json.length;
    }
  }

  /** Starts a new link: `opening` first, then the events that the last one left. */
  restartWith(opening: Parcel): void {
    this.#replace([opening, ...this.#parcels.filter(({ event }) => event)]);
  }

  /** The oldest parcels, which stay queued until they are removed. */
  nextBatch(): Parcel[] {
    const batch: Parcel[] = [];
    let length = 0;
    for (const parcel of this.#parcels) {
      length += parcel.json.length;
      if (batch.length === BATCH.items || (batch.length > 0 && length > BATCH.length)) break;
      batch.push(parcel);
    }
    return batch;
  }

  remove(batch: readonly Parcel[]): void {
    const gone = new Set(batch);
    this.#replace(this.#parcels.filter((parcel) => !gone.has(parcel)));
  }

  #replace(parcels: Parcel[]): void {
    this.#parcels = parcels;
    this.#length = parcels.reduce((sum, { json }) => sum + json.length, 0);
  }
}
