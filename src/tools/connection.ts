import { type Client, type ConnectOptions, connect, SessionLostError, type SessionTicket } from '../client';

/** By then the reply has left, and the acceptance has come: aborting that would cost the next command its socket. */
const HANG_UP_MS = 30;

/** Keeps a session from one process to the next. */
export interface TicketStore {
  read(): SessionTicket | undefined;
  /** Stores the ticket unless one is there, and gives the one that is. Nothing if none can be kept. */
  claim(ticket: SessionTicket): SessionTicket | undefined;
  /** As the last `read` found it. */
  readonly hasLostTab: boolean;
  /** Notes the cursor. */
  update(ticket: SessionTicket, hasLostTab: boolean): void;
  remove(ticket: SessionTicket): void;
}

/** An agent's one session, which is opened when it is first needed and again when it is lost. */
export class Connection {
  /** A session was lost, and with it the choice of a tab. Looking at the page or its tabs sets it back. */
  hasLostTab = false;
  #client: Promise<Client> | undefined;
  #isKept = false;

  constructor(
    public options: ConnectOptions,
    /** Without it, the session ends with this process. */
    private readonly store?: TicketStore,
  ) {}

  /** Runs the job, and once more in a new session if the old one was over before anything was done. */
  async use<T>(job: (client: Client) => Promise<T>): Promise<T> {
    const attempt = async () => {
      const opening = this.#opened();
      const client = await opening;
      return job(client).catch((error) => {
        if (error instanceof SessionLostError) this.#forget(opening, client);
        throw error;
      });
    };
    return attempt().catch((error) =>
      error instanceof SessionLostError && error.outcome === 'none' ? attempt() : Promise.reject(error),
    );
  }

  /** The present session stays unless the other browser can be reached. */
  async moveTo(browser: string): Promise<void> {
    const options = { ...this.options, browser };
    const client = await connect({ ...options, renew: false });
    const earlier = this.#client;
    this.options = options;
    this.#client = Promise.resolve(client);
    await (await earlier?.catch(() => undefined))?.close();
  }

  /** Hangs up. Ends the session too, unless it is kept for the next command. */
  async release(): Promise<void> {
    const client = await this.#client?.catch(() => undefined);
    this.#client = undefined;
    if (!client || !this.#isKept) return client?.close();
    this.store?.update(client.session, this.hasLostTab);
    setTimeout(() => client.detach(), HANG_UP_MS);
  }

  /** Ends the session, if there is one, for every process. */
  async end(): Promise<void> {
    const session = this.store?.read();
    if (!session) return;
    await (await connect({ ...this.options, session })).close();
    this.store?.remove(session);
  }

  #opened(): Promise<Client> {
    this.#client ??= this.#open().catch((error) => {
      this.#client = undefined;
      throw error;
    });
    return this.#client;
  }

  async #open(): Promise<Client> {
    const options = { ...this.options, renew: false };
    const session = this.store?.read();
    if (session && this.store?.hasLostTab) this.hasLostTab = true;
    const client = await connect({ ...options, session });
    const kept = session ?? this.store?.claim(client.session);
    this.#isKept = kept !== undefined;
    if (!kept || kept.sessionId === client.session.sessionId) return client;
    // Another process was quicker.
    await client.close();
    return connect({ ...options, session: kept });
  }

  #forget(opening: Promise<Client>, client: Client): void {
    if (this.#client !== opening) return;
    this.#client = undefined;
    this.hasLostTab = true;
    this.store?.remove(client.session);
    void client.close();
  }
}
