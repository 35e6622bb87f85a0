import { type BindingClient, payloadOf } from '../../binding/client';
import { type Author, type Envelope, PROFILE, VERSION } from '../../protocol/envelope';
import { LINK_BATCH, LINK_EXTENSION, LINK_REQUEST, type LinkRequest, linkRequest } from '../../protocol/link';
import { type InitializePayload, initializedPayload } from '../../protocol/session';
import type { Line } from './line';

const OFFER: InitializePayload = {
  supportedVersions: [VERSION],
  supportedProfiles: [PROFILE],
  supportedExtensions: [{ id: LINK_EXTENSION.id, versions: [LINK_EXTENSION.version], required: true }],
};

/** One `x.link` session, from dialling until its first fault. */
export class RelayConnection {
  #sessionId: string | undefined;

  constructor(
    private readonly client: BindingClient,
    private readonly author: Author,
    readonly line: Line,
  ) {}

  get isOpen(): boolean {
    return this.#sessionId !== undefined && !this.line.signal.aborted;
  }

  /** Dials and takes requests. Settles when the connection is over. */
  async run(onOpen: () => void, onRequest: (request: LinkRequest) => void): Promise<void> {
    const { signal, heard } = this.line;
    const answer = await this.client.send(this.author.request('session.initialize', OFFER), signal);
    const { sessionId, heartbeatMs } = initializedPayload.parse(payloadOf(answer));
    await this.client.listen(sessionId, {
      signal,
      onOpen: () => {
        this.line.expectHeartbeat(heartbeatMs);
        this.#sessionId = sessionId;
        onOpen();
      },
      onActivity: heard,
      onEvent: ({ type, payload }) => {
        if (type === LINK_REQUEST && this.isOpen) onRequest(linkRequest.parse(payload));
      },
    });
  }

  /** Posts serialised items as one batch. */
  postBatch(items: readonly string[]): Promise<Envelope> {
    const { payload: _, ...head } = this.author.request(LINK_BATCH, {}, this.#sessionId);
    const body = `${JSON.stringify(head).slice(0, -1)},"payload":{"items":[${items.join(',')}]}}`;
    return this.line.post((signal) => this.client.sendJson(body, head.sessionId, signal));
  }

  request(type: string): Promise<Envelope> {
    return this.line.post((signal) => this.client.send(this.author.request(type, {}, this.#sessionId), signal));
  }
}
