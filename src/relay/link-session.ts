import { randomUUID } from 'node:crypto';
import { EventLog } from '../binding/server/event-log';
import type { Author, Envelope } from '../protocol/envelope';
import { Fault } from '../protocol/fault';
import { LINK_REQUEST, type LinkRequest } from '../protocol/link';

const REMEMBERED_BATCHES = 64;

/** One connection of the extension. It lasts as long as its event stream, so no request is ever replayed. */
export class LinkSession {
  readonly id = `link-${randomUUID()}`;
  readonly requests = new EventLog();
  readonly #pending = new Map<number, { resolve(answer: Envelope): void; reject(fault: Fault): void }>();
  readonly #batchIds: string[] = [];
  #lastRef = 0;

  constructor(private readonly author: Author) {}

  forward(message: Envelope, sessionId: string | undefined): Promise<Envelope> {
    const request: LinkRequest = { ref: ++this.#lastRef, sessionId, message };
    return new Promise((resolve, reject) => {
      this.requests.append(this.author.event(LINK_REQUEST, request, this.id));
      this.#pending.set(request.ref, { resolve, reject });
    });
  }

  settle(ref: number, answer: Envelope): void {
    this.#pending.get(ref)?.resolve(answer);
    this.#pending.delete(ref);
    // Requests hold whatever agents type or upload, and are of no use once answered.
    if (this.#pending.size === 0) this.requests.clear();
  }

  /** False for a batch that came before: a browser posts again by itself when a reused connection breaks. */
  admitBatch(envelopeId: string): boolean {
    if (this.#batchIds.includes(envelopeId)) return false;
    if (this.#batchIds.push(envelopeId) > REMEMBERED_BATCHES) this.#batchIds.shift();
    return true;
  }

  end(): void {
    this.requests.clear();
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
