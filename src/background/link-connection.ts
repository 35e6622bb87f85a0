import { type BindingClient, payloadOf } from '../binding/client';
import { type Author, type Envelope, PROFILE, VERSION } from '../protocol/envelope';
import { LINK_BATCH, LINK_EXTENSION, LINK_REQUEST, type LinkRequest, linkRequest } from '../protocol/link';
import { type InitializePayload, initializedPayload } from '../protocol/session';

const DIAL_TIMEOUT_MS = 5000;
const POST_TIMEOUT_MS = 30_000;
const MISSED_HEARTBEATS = 2;

const OFFER: InitializePayload = {
  supportedVersions: [VERSION],
  supportedProfiles: [PROFILE],
  supportedExtensions: [{ id: LINK_EXTENSION.id, versions: [LINK_EXTENSION.version], required: true }],
};

/** One link session, from dialling until its first fault. */
export class LinkConnection {
  readonly #life = new AbortController();
  /** Set while the stream is open. */
  #sessionId: string | undefined;
  #watchdog: ReturnType<typeof setInterval> | undefined;
  #silentTicks = 0;

  constructor(
    private readonly client: BindingClient,
    private readonly author: Author,
  ) {}

  get isOpen(): boolean {
    return this.#sessionId !== undefined;
  }

  /** Dials and takes requests. Resolves when the connection is over, for whatever reason. */
  async run(onOpen: () => void, onRequest: (request: LinkRequest) => void): Promise<void> {
    const { signal } = this.#life;
    try {
      this.#closeWhenSilent(DIAL_TIMEOUT_MS / (MISSED_HEARTBEATS + 1));
      const answer = await this.client.send(this.author.request('session.initialize', OFFER), signal);
      const { sessionId, heartbeatMs } = initializedPayload.parse(payloadOf(answer));
      await this.client.listen(sessionId, {
        signal,
        onOpen: () => {
          signal.throwIfAborted();
          this.#sessionId = sessionId;
          this.#closeWhenSilent(heartbeatMs);
          onOpen();
        },
        onActivity: () => {
          this.#silentTicks = 0;
        },
        onEvent: ({ type, payload }) => {
          if (type === LINK_REQUEST && this.isOpen) onRequest(linkRequest.parse(payload));
        },
      });
    } catch {
      // Every fault has the same cure: a new connection.
    } finally {
      this.close();
    }
  }

  /** Posts serialised items as one batch. */
  post(items: readonly string[]): Promise<Envelope> {
    const { payload: _, ...head } = this.author.request(LINK_BATCH, {}, this.#sessionId);
    const body = `${JSON.stringify(head).slice(0, -1)},"payload":{"items":[${items.join(',')}]}}`;
    return this.client.sendJson(body, head.sessionId, AbortSignal.timeout(POST_TIMEOUT_MS));
  }

  close(): void {
    this.#sessionId = undefined;
    clearInterval(this.#watchdog);
    this.#life.abort();
  }

  // Counts ticks, not time, so that a machine waking from sleep does not hang up on a healthy link.
  #closeWhenSilent(tickMs: number): void {
    clearInterval(this.#watchdog);
    this.#silentTicks = 0;
    this.#watchdog = setInterval(() => {
      if (++this.#silentTicks > MISSED_HEARTBEATS) this.close();
    }, tickMs);
  }
}
