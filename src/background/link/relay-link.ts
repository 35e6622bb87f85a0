import { BindingClient, type BindingConfig } from '../../binding/client';
import type { Transport } from '../../binding/transport';
import type { LinkState } from '../../messaging/popup';
import { Author, type Envelope } from '../../protocol/envelope';
import { Fault } from '../../protocol/fault';
import { LINK_UNPAIR, type LinkItem, type LinkRequest } from '../../protocol/link';
import type { Outlet } from '../../runtime/ports';
import { Dialler } from './dialler';
import { Line } from './line';
import { Outbox, type Parcel, pack } from './outbox';
import { RelayConnection } from './relay-connection';

/** How long an item may wait for company. A quick action shares one POST so, and a batch's steps share few. */
const LINGER_MS = { urgent: 0, usual: 30, progress: 120 };

export type LinkStatus = Omit<Extract<LinkItem, { is: 'status' }>, 'is'>;

export interface LinkHost {
  /** Throws unless the token may be sent to whatever listens at the address. */
  vet?: ((signal: AbortSignal) => Promise<void>) | undefined;
  handle(request: LinkRequest): Promise<Envelope>;
  /** Awaited before each post. */
  secure(): Promise<void>;
  status(): LinkStatus;
  onState(state: LinkState): void;
}

/** The extension's end of `x.link`: stays connected to the relay, and delivers in order. */
export class RelayLink implements Outlet {
  readonly #author = new Author({ role: 'bridge', id: 'uiap-bridge-link' });
  readonly #outbox = new Outbox();
  readonly #client: BindingClient;
  readonly #dialler: Dialler;
  readonly #host: LinkHost;
  /** The latest one, open or not. */
  #connection: RelayConnection | undefined;
  /** The connection that has a POST under way. */
  #posting: RelayConnection | undefined;
  #linger: ReturnType<typeof setTimeout> | undefined;
  #lingerMs = 0;
  #isDue = false;
  #urgentCount = 0;

  constructor(config: BindingConfig, host: LinkHost, transport?: Transport) {
    this.#client = new BindingClient(config, transport);
    this.#host = host;
    this.#dialler = new Dialler(
      (onOpen, stopped) => this.#connect(onOpen, stopped),
      (state) => host.onState(state),
    );
  }

  start(): void {
    this.#dialler.start();
  }

  /** Hangs up. Unacknowledged events wait for the next `start`. */
  stop(): void {
    this.#dialler.stop();
  }

  /** Has the relay forget the pairing, once it has the last results. */
  async leave(): Promise<void> {
    if (!this.#connection?.isOpen) return;
    await new Promise<void>((onAcknowledged) =>
      this.#queue(
        pack({ is: 'status', ...this.#host.status() }, { sessionId: undefined, urgent: true, onAcknowledged }),
        'urgent',
      ),
    );
    await this.#connection.request(LINK_UNPAIR);
  }

  /** Resolves when the relay has the event. It stays pending for one that had to be dropped, and never rejects. */
  emit(event: Envelope, urgent: boolean): Promise<void> {
    return new Promise((onAcknowledged) => {
      try {
        const { sessionId } = event;
        const kind = urgent ? 'urgent' : event.type === 'action.progress' ? 'progress' : 'usual';
        this.#queue(pack({ is: 'event', message: event }, { sessionId, urgent, onAcknowledged }), kind);
      } catch (error) {
        console.error(`Dropped ${event.type}`, error);
      }
    });
  }

  /** Tells the relay the host's status, after everything queued so far. */
  announce(): void {
    if (this.#connection?.isOpen) this.#queue(pack({ is: 'status', ...this.#host.status() }), 'urgent');
  }

  async #connect(onOpen: () => void, stopped: AbortSignal): Promise<void> {
    const line = new Line(stopped);
    const connection = new RelayConnection(this.#client, this.#author, line);
    this.#connection = connection;
    try {
      await this.#host.vet?.(line.signal);
      await connection.run(
        () => {
          this.#open();
          onOpen();
        },
        (request) => void this.#answer(request, connection),
      );
    } finally {
      line.close();
    }
  }

  #open(): void {
    // A session that ended while we were away stays listed until its last events are through.
    const status = this.#host.status();
    const sessionIds = [...new Set([...status.sessionIds, ...this.#outbox.sessionIds])];
    this.#outbox.restartWith(pack({ is: 'status', ...status, sessionIds }));
    if (sessionIds.length > status.sessionIds.length) this.announce();
    this.#scheduleFlush(LINGER_MS.urgent);
  }

  async #answer(request: LinkRequest, connection: RelayConnection): Promise<void> {
    const urgentCount = this.#urgentCount;
    const reply = (message: Envelope) => {
      // The relay has already told the agents of a lost link, and a new one numbers its requests afresh.
      if (!connection.isOpen) return;
      // An acceptance waits for its result, unless that may have gone ahead.
      const mayWait = message.type === 'action.accepted' && this.#urgentCount === urgentCount;
      this.#queue(pack({ is: 'answer', ref: request.ref, message }), mayWait ? 'usual' : 'urgent');
    };
    try {
      reply(await this.#host.handle(request));
    } catch (error) {
      reply(this.#author.error(request.message, Fault.from(error)));
    }
  }

  #queue(parcel: Parcel, kind: keyof typeof LINGER_MS): void {
    this.#outbox.add(parcel);
    if (kind === 'urgent') this.#urgentCount++;
    this.#scheduleFlush(LINGER_MS[kind]);
  }

  #scheduleFlush(lingerMs: number): void {
    const flush = () => {
      clearTimeout(this.#linger);
      this.#linger = undefined;
      this.#isDue = true;
      void this.#postWhatIsDue();
    };
    if (lingerMs === 0) queueMicrotask(flush);
    else if (this.#linger === undefined || lingerMs < this.#lingerMs) {
      clearTimeout(this.#linger);
      this.#linger = setTimeout(flush, lingerMs);
      this.#lingerMs = lingerMs;
    }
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

  async #post(batch: Parcel[], connection: RelayConnection): Promise<void> {
    const answer = await connection.postBatch(batch.map(({ json }) => json)).catch(() => undefined);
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
    connection.line.close();
  }
}
