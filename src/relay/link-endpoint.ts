import { randomUUID } from 'node:crypto';
import type { Endpoint } from '../binding/server/endpoint';
import type { EventLog } from '../binding/server/event-log';
import type { Author, Envelope } from '../protocol/envelope';
import { Fault, parse } from '../protocol/fault';
import { limits } from '../protocol/limits';
import { LINK_BATCH, LINK_EXTENSION, LINK_UNPAIR, type LinkItem, linkBatch } from '../protocol/link';
import { type InitializedPayload, initializePayload, negotiate } from '../protocol/session';
import { LinkSession } from './link-session';

export interface LinkListener {
  onItem(item: LinkItem, link: LinkSession): void;
  /** The open link has ended, or another has taken its place. */
  onLost(): void;
  onUnpair(): void;
}

/** The relay's end of one browser's `x.link`. */
export class LinkEndpoint implements Endpoint {
  readonly acceptsExtensions = true;
  readonly maxBodyBytes = limits.linkBodyBytes;
  /** Initialized, but with no stream yet. It replaces the current link when that opens. */
  #dialing: LinkSession | undefined;
  #current: LinkSession | undefined;

  constructor(
    private readonly listener: LinkListener,
    private readonly author: Author,
    private readonly heartbeatMs: number,
  ) {}

  answer(message: Envelope, sessionId: string | undefined): Envelope {
    // The token is authority enough, so a pairing can be revoked without an open link.
    if (message.type === LINK_UNPAIR) {
      this.listener.onUnpair();
      return this.author.response(message, 'x.ack', {});
    }
    if (sessionId === undefined) return this.#initialize(message);
    const link = this.#current;
    if (link?.id !== sessionId) throw new Fault('unknown_session', 'This is not the open link: initialize a new one');
    switch (message.type) {
      case LINK_BATCH: {
        const { items } = parse(linkBatch, message.payload, 'payload');
        if (link.admitBatch(message.id)) for (const item of items) this.listener.onItem(item, link);
        return this.author.response(message, 'x.ack', {});
      }
      case 'session.ping':
        return this.author.response(message, 'session.pong', {});
      case 'session.terminate':
        this.hangUp();
        return this.author.response(message, 'session.terminated', {});
      default:
        throw new Fault('unknown_message_type', `type: the link does not take "${message.type}"`);
    }
  }

  events(sessionId: string, closed: AbortSignal): EventLog | undefined {
    const link = this.#dialing;
    if (link?.id !== sessionId || closed.aborted) return undefined;
    this.hangUp();
    this.#current = link;
    const end = () => this.#current === link && this.hangUp();
    closed.addEventListener('abort', end);
    link.watch(this.heartbeatMs, end);
    this.#dialing = undefined;
    return link.requests;
  }

  hangUp(): void {
    const link = this.#current;
    if (!link) return;
    this.#current = undefined;
    link.end();
    this.listener.onLost();
  }

  #initialize(message: Envelope): Envelope {
    if (message.type !== 'session.initialize') throw new Fault('bad_request', 'type: expected "session.initialize"');
    const selected = negotiate(parse(initializePayload, message.payload, 'payload'), [LINK_EXTENSION]);
    if (message.source.role !== 'bridge' || selected.selectedExtensions.length === 0) {
      throw new Fault('permission_denied', `This token is only for a bridge that offers ${LINK_EXTENSION.id}`);
    }
    // A dial that is delivered twice gets the same link, whichever answer the extension sees.
    this.#dialing ??= new LinkSession(this.author);
    const sessionId = this.#dialing.id;
    // The schema wants a resume token, though a link is dialled anew and never resumed.
    const resumeToken = randomUUID();
    const payload: InitializedPayload = { ...selected, sessionId, resumeToken, heartbeatMs: this.heartbeatMs };
    return this.author.response({ id: message.id, sessionId }, 'session.initialized', payload);
  }
}
