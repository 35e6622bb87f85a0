import { setMaxListeners } from 'node:events';
import { PROFILE, VERSION } from '../protocol/author';
import type { Envelope } from '../protocol/envelope';
import { Fault } from '../protocol/fault-error';
import { defaults } from '../protocol/limits';
import type { InitializedPayload } from '../protocol/session';
import { ConnectionError, SessionLostError } from './errors';
import { EventStream } from './event-stream';
import type { Delivery, Wire } from './wire';

/** The extension ends a session that has been silent for an hour, and stops listing it after ten minutes. */
const KEEP_ALIVE_MS = 240_000;
/** For a request that is tried once, and starts no relay. */
export const ROUTINE = { waitMs: 0, patienceMs: 0, isRoutine: true };

/** All that another process needs to go on with a session. It is as secret as the token. */
export interface SessionTicket {
  sessionId: string;
  resumeToken: string;
  heartbeatMs: number;
  /** The name of the browser that it is in. */
  browser?: string | undefined;
  cursor?: string | undefined;
}

export type Patience = Pick<Delivery, 'waitMs' | 'patienceMs'>;

export interface SessionListener {
  onEvent(event: Envelope): void;
  /** Events may have been missed. */
  onGap(): void;
}

/** One UIAP session, from its start until it is closed or lost. */
export class Session {
  readonly listeners = new Set<SessionListener>();
  readonly #life = new AbortController();
  readonly #stream: EventStream;
  readonly #keepAlive: ReturnType<typeof setInterval>;

  constructor(
    readonly wire: Wire,
    private readonly issued: SessionTicket,
    private readonly patience: Patience,
  ) {
    setMaxListeners(0, this.signal);
    const tell = (news: (listener: SessionListener) => void) => {
      for (const listener of [...this.listeners]) news(listener);
    };
    this.#stream = new EventStream(
      wire,
      {
        id: issued.sessionId,
        heartbeatMs: issued.heartbeatMs,
        signal: this.signal,
        onEvent: (event) => tell((listener) => listener.onEvent(event)),
        onGap: () => tell((listener) => listener.onGap()),
        resume: () => this.#resume(),
      },
      issued.cursor,
    );
    const ping = () => this.request('session.ping', {}, ROUTINE).catch(() => {});
    this.#keepAlive = setInterval(ping, KEEP_ALIVE_MS);
  }

  static async open(wire: Wire, peer: { name: string; browser?: string | undefined }, patience: Patience) {
    const { name, browser } = peer;
    const offer = { supportedVersions: [VERSION], supportedProfiles: [PROFILE], peer: { name }, browser };
    const answer = await wire.ask('session.initialize', offer, undefined, { ...patience, patienceMs: patience.waitMs });
    const { sessionId, resumeToken, heartbeatMs, ...rest } = answer as InitializedPayload & { browser?: string };
    if (!sessionId) throw new ConnectionError("The server started no session. Check the relay's address.", 'none');
    const ticket = { sessionId, resumeToken, heartbeatMs: heartbeatMs || defaults.heartbeatMs, browser: rest.browser };
    const session = new Session(wire, ticket, patience);
    await session.#stream.tried;
    return session;
  }

  /** Aborts, with a `SessionLostError`, when the session is over. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  get ticket(): SessionTicket {
    return { ...this.issued, cursor: this.#stream.cursor };
  }

  async request(type: string, payload: object, delivery: Partial<Delivery> = {}): Promise<Envelope['payload']> {
    try {
      const { sessionId } = this.issued;
      return await this.wire.ask(type, payload, sessionId, { ...this.patience, ...delivery, signal: this.signal });
    } catch (error) {
      if (error instanceof SessionLostError) this.abandon(error.message, error);
      throw error;
    }
  }

  /** Like `request`, on behalf of an awaited action. A browser that stays out of reach ends the session. */
  insist(type: string, payload: object): Promise<Envelope['payload']> {
    return this.request(type, payload, { waitMs: this.patience.patienceMs }).catch((error) => {
      if (error instanceof ConnectionError) this.giveUp(error);
      throw error;
    });
  }

  /** Asks what has become of these actions. */
  inquire(actionHandles: string[]): Promise<Envelope['payload']> {
    return this.insist('session.resume', { resumeToken: this.issued.resumeToken, actionHandles });
  }

  giveUp(cause: ConnectionError): void {
    this.abandon(`The browser stayed out of reach. ${cause.message}`, cause);
  }

  /** Stops listening, and fails whatever is awaited. The browser is not told. */
  abandon(why: string, cause?: unknown): void {
    clearInterval(this.#keepAlive);
    this.#life.abort(new SessionLostError(why, 'unknown', { cause }));
  }

  /** Tells the browser to cancel what is unfinished and to end the session, if it can be reached. */
  async terminate(): Promise<void> {
    await this.wire.ask('session.terminate', {}, this.issued.sessionId, ROUTINE).catch(() => {});
  }

  /** A session that cannot be resumed is over (HB §9.4). */
  async #resume(): Promise<string | undefined> {
    try {
      const payload = { resumeToken: this.issued.resumeToken, actionHandles: [] };
      return (await this.request('session.resume', payload, ROUTINE)).cursor as string | undefined;
    } catch (error) {
      if (error instanceof Fault && error.code !== 'runtime_unavailable') this.abandon(error.message, error);
      throw error;
    }
  }
}
