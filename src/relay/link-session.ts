import { randomUUID } from 'node:crypto';
import { EventLog } from '../binding/server/event-log';
import type { Author, Envelope } from '../protocol/envelope';
import { Fault } from '../protocol/fault';
import { LINK_REQUEST, type LinkRequest } from '../protocol/link';

const REMEMBERED_BATCHES = 64;
const MISSED_PROBES = 2;
/** No session has this id. The extension's refusal is all the sign of life that we need. */
const PROBE_SESSION = 'x.link.probe';

/** One connection of the extension. It lasts as long as its event stream, so no request is ever replayed. */
export class LinkSession {
  readonly id = `link-${randomUUID()}`;
  /** It holds only unanswered requests, which have their own limits, so none is ever lost for lack of room. */
  readonly requests = new EventLog({ events: Infinity, bytes: Infinity });
  readonly #pending = new Map<number, { resolve(answer: Envelope): void; reject(fault: Fault): void }>();
  readonly #batchIds: string[] = [];
  #lastRef = 0;
  #probe: Promise<boolean> | undefined;
  #watchdog: ReturnType<typeof setInterval> | undefined;
  #silentTicks = 0;

  constructor(private readonly author: Author) {}

  forward(message: Envelope, sessionId: string | undefined): Promise<Envelope> {
    const request: LinkRequest = { ref: this.#lastRef + 1, sessionId, message };
    this.requests.append(this.author.event(LINK_REQUEST, request, this.id));
    return new Promise((resolve, reject) => this.#pending.set(++this.#lastRef, { resolve, reject }));
  }

  settle(ref: number, answer: Envelope): void {
    const asker = this.#pending.get(ref);
    if (!asker) return;
    this.#pending.delete(ref);
    // Requests hold whatever agents type or upload. They arrive in order, so none up to this one is needed again.
    this.requests.release(ref);
    asker.resolve(answer);
  }

  /** False for a batch that came before: a browser posts again by itself when a reused connection breaks. */
  admitBatch(envelopeId: string): boolean {
    this.#silentTicks = 0;
    if (this.#batchIds.includes(envelopeId)) return false;
    if (this.#batchIds.push(envelopeId) > REMEMBERED_BATCHES) this.#batchIds.shift();
    return true;
  }

  /** True once the extension answers, and false if the link ends first. An open socket alone proves nothing. */
  probe(): Promise<boolean> {
    this.#probe ??= this.forward(this.author.request('session.ping', {}, PROBE_SESSION), PROBE_SESSION).then(
      () => {
        this.#probe = undefined;
        return true;
      },
      () => false,
    );
    return this.#probe;
  }

  /** Counts ticks, not time, so that a machine waking from sleep does not give up a healthy link. */
  watch(tickMs: number, onDead: () => void): void {
    this.#watchdog = setInterval(() => {
      const silentTicks = this.#silentTicks++;
      if (silentTicks > MISSED_PROBES) onDead();
      else if (silentTicks > 0) void this.probe();
    }, tickMs);
  }

  end(): void {
    clearInterval(this.#watchdog);
    this.requests.release();
    this.requests.close();
    const fault = new Fault(
      'runtime_unavailable',
      'The browser disconnected before it answered, so it is unknown whether the request arrived. ' +
        'Sending it again with the same id is safe.',
      { delivery: 'unknown' },
    );
    for (const { reject } of this.#pending.values()) reject(fault);
    this.#pending.clear();
  }
}
