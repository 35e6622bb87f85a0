import { randomUUID } from 'node:crypto';
import type { Endpoint } from '../binding/server/endpoint';
import type { EventLog } from '../binding/server/event-log';
import type { Author, Envelope } from '../protocol/envelope';
import { Fault, parse } from '../protocol/fault';
import { limits } from '../protocol/limits';
import { LINK_BATCH, LINK_EXTENSION, type LinkItem, linkBatch } from '../protocol/link';
import { type InitializedPayload, initializePayload, negotiate } from '../protocol/session';
import { LinkSession } from './link-session';
import type { SessionLogs } from './session-logs';

/** The relay's end of `x.link`. */
export class LinkEndpoint implements Endpoint {
  readonly acceptsExtensions = true;
  readonly maxBodyBytes = limits.linkBodyBytes;
  /** Resolves when the extension first reports a shared tab. */
  readonly shared: Promise<void>;
  #onShared: (() => void) | undefined;
  /** Initialized, but with no stream yet. It replaces the current link when that opens. */
  #dialing: LinkSession | undefined;
  #current: LinkSession | undefined;

  constructor(
    readonly token: string,
    private readonly author: Author,
    private readonly logs: SessionLogs,
    private readonly heartbeatMs: number,
  ) {
    this.shared = new Promise((resolve) => {
      this.#onShared = resolve;
    });
  }

  /** Sends an agent's request to the extension, once. */
  forward(message: Envelope, sessionId: string | undefined): Promise<Envelope> {
    if (this.#current) return this.#current.forward(message, sessionId);
    throw new Fault(
      'runtime_unavailable',
      'No browser is connected. Start one with "uiap-bridge open URL", or wait for the extension to reconnect.',
      { delivery: 'none' },
    );
  }

  answer(message: Envelope, sessionId: string | undefined): Envelope {
    if (sessionId === undefined) return this.#initialize(message);
    const link = this.#current;
    if (link?.id !== sessionId) throw new Fault('unknown_session', 'This is not the open link: initialize a new one');
    switch (message.type) {
      case LINK_BATCH: {
        const { items } = parse(linkBatch, message.payload, 'payload');
        if (link.admitBatch(message.id)) for (const item of items) this.#apply(item, link);
        return this.author.response(message, 'x.ack', {});
      }
      case 'session.ping':
        return this.author.response(message, 'session.pong', {});
      case 'session.terminate':
        this.#end(link);
        return this.author.response(message, 'session.terminated', {});
      default:
        throw new Fault('unknown_message_type', `type: the link does not take "${message.type}"`);
    }
  }

  events(sessionId: string, closed: AbortSignal): EventLog | undefined {
    const link = this.#dialing;
    if (link?.id !== sessionId) return undefined;
    this.#current?.end();
    this.#current = link;
    this.#dialing = undefined;
    closed.addEventListener('abort', () => this.#end(link));
    return link.requests;
  }

  #initialize(message: Envelope): Envelope {
    if (message.type !== 'session.initialize') throw new Fault('bad_request', 'type: expected "session.initialize"');
    const selected = negotiate(parse(initializePayload, message.payload, 'payload'), [LINK_EXTENSION]);
    if (message.source.role !== 'bridge' || selected.selectedExtensions.length === 0) {
      throw new Fault('permission_denied', `This token is only for a bridge that offers ${LINK_EXTENSION.id}`);
    }
    this.#dialing = new LinkSession(this.author);
    const sessionId = this.#dialing.id;
    // The schema wants a resume token, though a link is dialled anew and never resumed.
    const resumeToken = randomUUID();
    const payload: InitializedPayload = { ...selected, sessionId, resumeToken, heartbeatMs: this.heartbeatMs };
    return this.author.response({ id: message.id, sessionId }, 'session.initialized', payload);
  }

  #apply(item: LinkItem, link: LinkSession): void {
    if (item.is === 'status') {
      this.logs.keepOnly(item.sessionIds);
      if (item.sharing) this.#onShared?.();
      return;
    }
    const { message } = item;
    const log = this.logs.of(message.sessionId);
    if (item.is === 'event') {
      log?.append(message);
      return;
    }
    if (message.type === 'session.resumed') message.payload.cursor = log?.cursor;
    link.settle(item.ref, message);
  }

  #end(link: LinkSession): void {
    link.end();
    if (this.#current === link) this.#current = undefined;
  }
}
