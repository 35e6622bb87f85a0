import { TransportError } from '../binding/bare-client';
import type { Envelope } from '../protocol/envelope';
import { backoffMs, onAbort, pause } from './time';
import type { Wire } from './wire';

const MISSED_HEARTBEATS = 2;
const OPENING_MS = 10_000;

export interface StreamHost {
  id: string;
  heartbeatMs: number;
  /** Aborts when the session is over. */
  signal: AbortSignal;
  onEvent(event: Envelope): void;
  /** The stream is open again, but events may be missing. */
  onGap(): void;
  /** Sends `session.resume`, and gives its cursor. */
  resume(): Promise<string | undefined>;
}

/** A session's events, through every break (HB §9.2, §9.3). */
export class EventStream {
  /** Resolves when the first attempt to open it has worked or failed. */
  readonly tried: Promise<void>;
  #onTried = () => {};
  #hasGap = false;
  #failures = 0;

  constructor(
    private readonly wire: Wire,
    private readonly host: StreamHost,
    public cursor: string | undefined,
  ) {
    this.tried = new Promise((resolve) => {
      this.#onTried = resolve;
    });
    void this.#run();
  }

  async #run(): Promise<void> {
    const { signal } = this.host;
    // With a cursor nothing can be missed, so a first request may leave first, and the stream open while it runs.
    if (this.cursor) await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    while (!signal.aborted) {
      const refusal = await this.#listen().catch((error) => (error instanceof TransportError ? error : undefined));
      this.#onTried();
      if (signal.aborted) return;
      if (!refusal) this.wire.doubt();
      // Without a cursor, nothing would tell of a relay that has restarted and forgotten its events.
      this.#hasGap ||= this.cursor === undefined;
      const needsResume = refusal && [401, 404, 410].includes(refusal.status);
      if (!(needsResume && (await this.#resume()) && this.#failures === 0))
        await pause(backoffMs(this.#failures), signal);
      this.#failures++;
    }
  }

  async #resume(): Promise<boolean> {
    try {
      this.cursor = await this.host.resume();
      this.#hasGap = true;
      return true;
    } catch {
      return false;
    }
  }

  async #listen(): Promise<undefined> {
    const { id, heartbeatMs, signal, onEvent, onGap } = this.host;
    const binding = await this.wire.binding(false);
    signal.throwIfAborted();
    const line = new AbortController();
    const release = onAbort([signal], () => line.abort());
    // Counts ticks, not time, so that a machine waking from sleep does not hang up on a healthy stream.
    let silentTicks = 0;
    const hangUpWhenSilent = (tickMs: number) =>
      setInterval(() => ++silentTicks > MISSED_HEARTBEATS && line.abort(), tickMs);
    let watchdog = hangUpWhenSilent(OPENING_MS / (MISSED_HEARTBEATS + 1));
    try {
      await binding.listen(id, {
        cursor: this.cursor,
        signal: line.signal,
        onOpen: () => {
          clearInterval(watchdog);
          watchdog = hangUpWhenSilent(heartbeatMs);
          this.#failures = 0;
          this.#onTried();
          if (this.#hasGap) onGap();
          this.#hasGap = false;
        },
        onActivity: () => {
          silentTicks = 0;
        },
        onEvent: (event, cursor) => {
          this.cursor = cursor ?? this.cursor;
          onEvent(event);
        },
        onUnreadable: (_, cursor) => {
          this.cursor = cursor ?? this.cursor;
          onGap();
        },
      });
    } finally {
      clearInterval(watchdog);
      release();
    }
  }
}
