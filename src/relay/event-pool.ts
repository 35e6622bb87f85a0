import { EventLog } from '../binding/server/event-log';
import type { Envelope } from '../protocol/envelope';

/** What a kept event takes besides its frame. */
const ENTRY_BYTES = 400;

const weightOf = ({ size }: EventLog) => size.bytes + size.events * ENTRY_BYTES;

/** The memory that all sessions' events share. The largest log gives way, so a busy session costs a quiet one nothing. */
export class EventPool {
  readonly #logs = new Set<EventLog>();
  #weight = 0;

  constructor(private readonly maxBytes: number) {}

  open(): EventLog {
    const log = new EventLog();
    this.#logs.add(log);
    return log;
  }

  append(log: EventLog, event: Envelope): void {
    this.#change(log, () => log.append(event));
    while (this.#weight > this.maxBytes) {
      // The new event stays, however large: nobody has had the chance to read it.
      const givers = [...this.#logs].filter((each) => each.size.events > (each === log ? 1 : 0));
      if (givers.length === 0) return;
      const largest = givers.reduce((one, other) => (weightOf(other) > weightOf(one) ? other : one));
      this.#change(largest, () => largest.loseOldest());
    }
  }

  free(log: EventLog): void {
    if (this.#logs.delete(log)) this.#change(log, () => log.release());
  }

  #change(log: EventLog, change: () => void): void {
    const before = weightOf(log);
    change();
    this.#weight += weightOf(log) - before;
  }
}
