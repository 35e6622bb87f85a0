import { BindingClient } from '../binding/client';
import { Author, type Envelope } from '../protocol/envelope';
import { Fault } from '../protocol/fault';
import type { LinkRequest } from '../protocol/link';
import { LinkConnection } from './link-connection';
import { Outbox, type Parcel, pack } from './link-outbox';

/** Long enough for a quick action's acceptance, progress and result to share one POST. */
const LINGER_MS = 30;
const REDIAL_MS = 500;

export interface LinkHost {
  handle(request: LinkRequest): Promise<Envelope>;
  /** Awaited before each post. */
  secure(): Promise<void>;
  status(): { sessionIds: string[]; sharing: boolean };
  onState(state: 'connecting' | 'connected'): void;
}

type Timer = ReturnType<typeof setTimeout>;

/** The extension's end of `x.link`: stays connected to the relay, and delivers in order. */
export class Link {
  readonly #author = new Author({ role: 'bridge', id: 'uiap-bridge-link' });
  readonly #outbox = new Outbox();
  readonly #client: BindingClient;
  readonly #host: LinkHost;
  /** The latest one, open or not, unless stopped. */
  #connection: LinkConnection | undefined;
  /** The connection that has a POST under way. */
  #posting: LinkConnection | undefined;
  #redial: Timer | undefined;
  #linger: Timer | undefined;
  #isDue = false;

  constructor(config: { baseUrl: string; token: string }, host: LinkHost) {
    this.#client = new BindingClient({ baseUrl: config.baseUrl, token: config.token });
    this.#host = host;
  }

  start(): void {
    if (this.#connection) return;
    void this.#dial();
    this.#host.onState('connecting');
  }

  /** Hangs up. Unacknowledged events wait for the next `start`. */
  stop(): void {
    clearTimeout(this.#redial);
    this.#connection?.close();
    this.#connection = undefined;
  }

  /** Resolves when the relay has the event. It stays pending for one that had to be dropped, and never rejects. */
  emit(event: Envelope, urgent: boolean): Promise<void> {
    return new Promise((onAcknowledged) => {
      try {
        const { sessionId } = event;
        this.#queue(pack({ is: 'event', message: event }, { sessionId, urgent, onAcknowledged }), urgent);
      } catch (error) {
        console.error(`Dropped ${event.type}`, error);
      }
    });
  }

  /** Tells the relay the host's status, after everything queued so far. */
  announce(): void {
    if (this.#connection?.isOpen) this.#queue(pack({ is: 'status', ...this.#host.status() }), true);
  }

  async #dial(): Promise<void> {
    const connection = new LinkConnection(this.#client, this.#author);
    this.#connection = connection;
    let wasOpen = false;
    await connection.run(
      () => {
        wasOpen = true;
        this.#open();
      },
      (request) => void this.#answer(request, connection),
    );
    if (this.#connection !== connection) return;
    this.#redial = setTimeout(() => void this.#dial(), REDIAL_MS);
    if (wasOpen) this.#host.onState('connecting');
  }

  #open(): void {
    // A session that ended while we were away stays listed until its last events are through.
    const { sessionIds, sharing } = this.#host.status();
    const listed = [...new Set([...sessionIds, ...this.#outbox.sessionIds])];
    this.#outbox.restartWith(pack({ is: 'status', sessionIds: listed, sharing }));
    if (listed.length > sessionIds.length) this.announce();
    this.#scheduleFlush(true);
    this.#host.onState('connected');
  }

  async #answer(request: LinkRequest, connection: LinkConnection): Promise<void> {
    const reply = (message: Envelope) => {
      // The relay has already told the agents of a lost link, and a new one numbers its requests afresh.
      if (!connection.isOpen) return;
      this.#queue(pack({ is: 'answer', ref: request.ref, message }), message.type !== 'action.accepted');
    };
    try {
      reply(await this.#host.handle(request));
    } catch (error) {
      reply(this.#author.error(request.message, Fault.from(error)));
    }
  }

  #queue(parcel: Parcel, urgent: boolean): void {
    this.#outbox.add(parcel);
    this.#scheduleFlush(urgent);
  }

  #scheduleFlush(urgent: boolean): void {
    const flush = () => {
      clearTimeout(this.#linger);
      this.#linger = undefined;
      this.#isDue = true;
      void this.#postWhatIsDue();
    };
    if (urgent) queueMicrotask(flush);
    else this.#linger ??= setTimeout(flush, LINGER_MS);
  }

  async #postWhatIsDue(): Promise<void> {
    const connection = this.#connection;
    if (!connection || this.#posting === connection) return;
    this.#posting = connection;
    while (this.#isDue && connection.isOpen && this.#outbox.size > 0) {
      const batch = this.#outbox.nextBatch();
      this.#isDue = batch.length < this.#outbox.size;
      await this.#host.secure();
      await this.#post(batch, connection);
    }
    if (this.#posting === connection) this.#posting = undefined;
  }

  async #post(batch: Parcel[], connection: LinkConnection): Promise<void> {
    const answer = await connection.post(batch.map(({ json }) => json)).catch(() => undefined);
    if (answer && answer.kind !== 'error') {
      this.#outbox.remove(batch);
      for (const { event } of batch) event?.onAcknowledged();
      return;
    }
    if (answer?.payload.code === 'bad_request') {
      // Sent again, it would be refused again and block all that follows.
      this.#outbox.remove(batch);
      console.error('The relay refused a batch', answer.payload.message);
    }
    connection.close();
  }
}
