import type { Author, Envelope } from '../protocol/envelope';
import type { LinkItem } from '../protocol/link';
import { AgentSession } from './agent-session';
import type { EventPool } from './event-pool';
import { relayLimits } from './limits';
import { LinkEndpoint } from './link-endpoint';
import type { LinkSession } from './link-session';
import type { BrowserStatus } from './status';

export type Report = Extract<LinkItem, { is: 'status' }>;

export interface BrowserOptions {
  name: string;
  /** Its sessions when the relay last heard from it, if that is known. */
  sessionIds?: readonly string[] | undefined;
  /** Called with each status that it posts, before any agent hears of it. */
  onReport?(report: Report): void;
  onUnpair?(): void;
}

export interface Surroundings {
  author: Author;
  pool: EventPool;
  heartbeatMs: number;
  /** Something has happened that a held request may be waiting for. */
  onChange(): void;
}

/** One paired browser: its link while there is one, and its agents' sessions throughout. */
export class Browser {
  name: string;
  /** What the browser's own token gives access to. */
  readonly endpoint: LinkEndpoint;
  readonly sessions = new Map<string, AgentSession>();
  #areSessionsKnown = false;
  /** From a link's first status until it ends. */
  #live: { link: LinkSession; report: Report } | undefined;
  #expectation: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly options: BrowserOptions,
    private readonly surroundings: Surroundings,
  ) {
    this.name = options.name;
    const listener = {
      onItem: (item: LinkItem, link: LinkSession) => this.#take(item, link),
      onLost: () => this.#expect(),
      onUnpair: () => options.onUnpair?.(),
    };
    this.endpoint = new LinkEndpoint(listener, surroundings.author, surroundings.heartbeatMs);
    if (options.sessionIds) this.#keepOnly(options.sessionIds);
    this.#expect();
  }

  /** Where its requests go, while it is connected. */
  get link(): LinkSession | undefined {
    return this.#live?.link;
  }

  /** It went away, or the relay started, so lately that it may be dialling right now. */
  get isExpected(): boolean {
    return this.#expectation !== undefined;
  }

  /** Until then, any session might be one of its. */
  get areSessionsKnown(): boolean {
    return this.#areSessionsKnown;
  }

  /** It counts as connected only if it answers now. */
  async status(): Promise<BrowserStatus> {
    const answers = this.link && (await within(relayLimits.probeMs, this.link.probe()));
    const report = answers === true ? this.#live?.report : undefined;
    return {
      name: this.name,
      connected: report !== undefined,
      silent: (this.#live && answers === 'late') || undefined,
      sharing: report?.sharing ?? false,
      obstacle: report?.obstacle,
      sessions: this.sessions.size,
    };
  }

  close(): void {
    this.endpoint.hangUp();
    this.#stopExpecting();
    this.#keepOnly([]);
  }

  #take(item: LinkItem, link: LinkSession): void {
    if (item.is === 'answer') link.settle(item.ref, this.#complete(item.message));
    else if (item.is === 'event') this.#sessionOf(item.message)?.append(item.message);
    else {
      this.#live = { link, report: item };
      this.#stopExpecting();
      this.#keepOnly(item.sessionIds);
      this.options.onReport?.(item);
      this.surroundings.onChange();
    }
  }

  /** Adds what only the relay knows. */
  #complete(answer: Envelope): Envelope {
    if (answer.type === 'session.resumed') answer.payload.cursor = this.#sessionOf(answer)?.cursor;
    if (answer.type === 'session.initialized') {
      answer.payload.browser = this.name;
      // Its agent's next request may be here before the status that lists it.
      if (answer.sessionId) this.#keepOnly([...this.sessions.keys(), answer.sessionId]);
    }
    return answer;
  }

  #sessionOf({ sessionId = '' }: Envelope): AgentSession | undefined {
    return this.sessions.get(sessionId);
  }

  #keepOnly(sessionIds: readonly string[]): void {
    const live = new Set(sessionIds);
    for (const [sessionId, session] of this.sessions) {
      if (live.has(sessionId)) continue;
      session.end();
      this.sessions.delete(sessionId);
    }
    for (const sessionId of live) {
      if (!this.sessions.has(sessionId)) this.sessions.set(sessionId, new AgentSession(this.surroundings.pool));
    }
    this.#areSessionsKnown = true;
  }

  #expect(): void {
    this.#live = undefined;
    this.#stopExpecting();
    this.#expectation = setTimeout(() => {
      this.#stopExpecting();
      this.surroundings.onChange();
    }, relayLimits.holdMs);
  }

  #stopExpecting(): void {
    clearTimeout(this.#expectation);
    this.#expectation = undefined;
  }
}

function within<T>(ms: number, promise: Promise<T>): Promise<T | 'late'> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve('late'), ms);
    void promise.then(resolve).finally(() => clearTimeout(timer));
  });
}
