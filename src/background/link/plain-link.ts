import { BindingClient, type BindingConfig, TransportError } from '../../binding/client';
import type { Transport } from '../../binding/transport';
import type { LinkState } from '../../messaging/popup';
import { Author, type Envelope, identifier } from '../../protocol/envelope';
import { Fault } from '../../protocol/fault';
import { bareResult } from '../../runtime/actions/outcome';
import type { Outlet, Store } from '../../runtime/ports';
import { Dialler } from './dialler';
import { Line } from './line';
import { Outbox, type Parcel, pack } from './outbox';
import { initialize, isLost, type PlainSession, resume } from './plain-session';

export const SESSION_KEY = 'link';

export interface PlainHost {
  handle(message: Envelope, sessionId: string): Promise<Envelope>;
  /** Awaited before each post. */
  secure(): Promise<void>;
  has(sessionId: string): boolean;
  /** Makes this the runtime's one session. */
  adopt(sessionId: string): Promise<void>;
  onState(state: LinkState): void;
}

function idIn(data: string): string | undefined {
  try {
    return identifier.parse(JSON.parse(data).id);
  } catch {
    return undefined;
  }
}

/** The link to a server that knows nothing of `x.link`. The server's session is the one agent session. */
export class PlainLink implements Outlet {
  readonly #author = new Author({ role: 'bridge', id: 'uiap-bridge-link' });
  readonly #outbox = new Outbox();
  readonly #client: BindingClient;
  readonly #dialler: Dialler;
  #session: PlainSession | undefined;
  /** The line whose stream is open. */
  #line: Line | undefined;
  /** The server has said that it no longer has the session or the cursor. */
  #mustResume = false;
  #isPosting = false;
  #lastTaken: Promise<unknown> = Promise.resolve();
  /** Events wait for these, so that none comes before its action's acceptance. */
  #lastAccepted: Promise<unknown> = Promise.resolve();

  constructor(
    config: BindingConfig,
    private readonly store: Store,
    private readonly host: PlainHost,
    transport?: Transport,
  ) {
    this.#client = new BindingClient(config, transport);
    this.#dialler = new Dialler((onOpen, stopped) => this.#connect(onOpen, stopped), host.onState);
  }

  start(): void {
    this.#dialler.start();
  }

  stop(): void {
    this.#dialler.stop();
  }

  /** Ends the server's session, if it can be reached. */
  async leave(): Promise<void> {
    const farewell = this.#author.request('session.terminate', {}, this.#session?.sessionId);
    await this.#line?.post((signal) => this.#client.send(farewell, signal));
  }

  emit(event: Envelope, urgent: boolean): Promise<void> {
    return new Promise((onAcknowledged) => {
      this.#lastAccepted
        .then(() => this.#queue(event, urgent, onAcknowledged))
        .catch((error) => console.error(`Dropped ${event.type}`, error));
    });
  }

  announce(): void {}

  async #connect(onOpen: () => void, stopped: AbortSignal): Promise<void> {
    const line = new Line(stopped);
    try {
      const session = await this.#enter(line.signal);
      await this.#client.listen(session.sessionId, {
        cursor: session.cursor,
        signal: line.signal,
        onOpen: () => {
          if (this.#session !== session) line.close();
          line.expectHeartbeat(session.heartbeatMs);
          this.#line = line;
          onOpen();
          void this.#postAll();
        },
        onActivity: line.heard,
        onEvent: (message, cursor) => this.#take(session, message, cursor),
        onUnreadable: (data, cursor, fault) => this.#refuse(session, data, cursor, fault),
      });
    } catch (error) {
      this.#mustResume ||= isLost(error);
      throw error;
    } finally {
      if (this.#line === line) this.#line = undefined;
      line.close();
    }
  }

  /** The session as it was, else resumed, else a new one (HB §9). */
  async #enter(signal: AbortSignal): Promise<PlainSession> {
    let session = this.#session ?? ((await this.store.getAll())[SESSION_KEY] as PlainSession | undefined);
    if (session?.isAdopted && !this.host.has(session.sessionId)) session = undefined;
    if (session && this.#mustResume) session = await resume(this.#client, this.#author, session, signal);
    session ??= await initialize(this.#client, this.#author, signal);
    this.#mustResume = false;
    if (!session.isAdopted) await this.host.adopt(session.sessionId);
    session.isAdopted = true;
    this.#session = session;
    await this.store.set({ [SESSION_KEY]: session });
    return session;
  }

  /** The cursor is stored first: a request may be lost in a crash, but is never taken twice. */
  #take(session: PlainSession, message: Envelope, cursor: string | undefined): void {
    session.cursor = cursor ?? session.cursor;
    if (message.kind !== 'request') return;
    const stored = this.store.set({ [SESSION_KEY]: session });
    const taken = Promise.allSettled([stored, this.#lastTaken]).then(([{ status }]) => status === 'fulfilled');
    this.#lastTaken = taken;
    const answered = taken.then((isStored) => {
      if (isStored) return this.#answer(message, session.sessionId);
      // No answer could be held to after a restart, so the stream goes back to the stored cursor.
      this.#session = undefined;
      this.#line?.close();
    });
    if (message.type === 'action.request') this.#lastAccepted = this.#lastAccepted.then(() => answered);
  }

  async #answer(message: Envelope, sessionId: string): Promise<void> {
    try {
      this.#queue(await this.host.handle(message, sessionId), true);
    } catch (error) {
      this.#queue(this.#author.error({ id: message.id, sessionId }, Fault.from(error)), true);
    }
  }

  #refuse(session: PlainSession, data: string, cursor: string | undefined, fault: Fault): void {
    session.cursor = cursor ?? session.cursor;
    this.#queue(this.#author.error({ id: idIn(data), sessionId: session.sessionId }, fault), true);
  }

  #queue(message: Envelope, urgent: boolean, onAcknowledged = () => {}): void {
    this.#outbox.add(pack(message, { sessionId: message.sessionId, urgent, onAcknowledged }));
    void this.#postAll();
  }

  async #postAll(): Promise<void> {
    if (this.#isPosting) return;
    this.#isPosting = true;
    for (
      let parcel = this.#outbox.oldest;
      parcel && this.#line?.signal.aborted === false;
      parcel = this.#outbox.oldest
    ) {
      const line = this.#line;
      if (await this.#post(parcel, line)) {
        this.#outbox.remove([parcel]);
        parcel.event?.onAcknowledged();
      } else line.close();
    }
    this.#isPosting = false;
    // The controller has ended the session, and its last word is through.
    if (this.#session && this.#outbox.size === 0 && !this.host.has(this.#session.sessionId)) this.#line?.close();
  }

  /** False if it is to be posted again. One that the server will never take would block all that follows. */
  async #post({ json, event }: Parcel, line: Line): Promise<boolean> {
    if (event?.sessionId !== this.#session?.sessionId) return true;
    await this.host.secure();
    try {
      const { kind, payload } = await line.post((signal) => this.#client.sendJson(json, event?.sessionId, signal));
      if (kind === 'error') throw new Fault(payload.code as Fault['code'], String(payload.message));
      return true;
    } catch (error) {
      this.#mustResume ||= isLost(error);
      const isFinal =
        error instanceof Fault
          ? !isLost(error) && error.code !== 'rate_limited' && error.code !== 'internal_error'
          : error instanceof TransportError && [400, 413, 415].includes(error.status);
      const message: Envelope = JSON.parse(json);
      const bare =
        message.type === 'action.result' && JSON.stringify({ ...message, payload: bareResult(message.payload) });
      // The verdict must arrive, if not what the page showed.
      if (isFinal && bare && bare.length < json.length) return this.#post({ json: bare, event }, line);
      if (isFinal) console.error('The controller refused a message', error);
      return isFinal;
    }
  }
}
