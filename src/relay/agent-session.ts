import type { EventLog } from '../binding/server/event-log';
import { overLimit } from '../binding/server/refusal';
import type { Envelope } from '../protocol/envelope';
import type { EventPool } from './event-pool';
import { relayLimits } from './limits';
import { Traffic } from './traffic';

/** What the relay keeps of one agent's session. It outlives a link. */
export class AgentSession {
  readonly traffic = new Traffic();
  readonly #log: EventLog;
  #streams = 0;

  constructor(private readonly pool: EventPool) {
    this.#log = pool.open();
  }

  get cursor(): string {
    return this.#log.cursor;
  }

  append(event: Envelope): void {
    this.pool.append(this.#log, event);
  }

  /** The events for a stream that lasts until `closed` aborts. */
  stream(closed: AbortSignal): EventLog {
    if (closed.aborted) return this.#log;
    const { streamsPerSession } = relayLimits;
    if (this.#streams >= streamsPerSession) {
      throw overLimit('streamsPerSession', `A session may have at most ${streamsPerSession} event streams. Close one.`);
    }
    this.#streams++;
    closed.addEventListener('abort', () => {
      this.#streams--;
      this.#freeIfDone();
    });
    return this.#log;
  }

  /** Its open streams still deliver what is logged. */
  end(): void {
    this.#log.close();
    this.#freeIfDone();
  }

  #freeIfDone(): void {
    if (this.#log.closed && this.#streams === 0) this.pool.free(this.#log);
  }
}
