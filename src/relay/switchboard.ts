import type { EventLog } from '../binding/server/event-log';
import { overLimit } from '../binding/server/refusal';
import type { Author, Envelope } from '../protocol/envelope';
import { Fault, parse } from '../protocol/fault';
import { defaults } from '../protocol/limits';
import { initializePayload } from '../protocol/session';
import { Browser, type BrowserOptions } from './browser';
import { chooseBrowser, notConnected } from './choose-browser';
import { EventPool } from './event-pool';
import { Holding, NOT_YET } from './holding';
import { relayLimits } from './limits';
import { Traffic } from './traffic';

const browserChoice = initializePayload.pick({ browser: true });

/**
 * Passes agents' requests to the browser that each belongs to, at most once, and its answers and events back.
 * It holds no policy, and knows nothing of sockets or files.
 */
export class Switchboard {
  #browsers: readonly Browser[] = [];
  readonly #pool = new EventPool(relayLimits.keptEventBytes);
  readonly #holding = new Holding();
  /** Of the requests that belong to no known session. */
  readonly #otherTraffic = new Traffic();
  #openRequests = 0;

  constructor(
    readonly author: Author,
    readonly heartbeatMs: number = defaults.heartbeatMs,
  ) {}

  get browsers(): readonly Browser[] {
    return this.#browsers;
  }

  add(options: BrowserOptions): Browser {
    const { author, heartbeatMs } = this;
    const browser = new Browser(options, {
      author,
      heartbeatMs,
      pool: this.#pool,
      onChange: () => this.#holding.retry(),
    });
    this.#browsers = [...this.#browsers, browser];
    return browser;
  }

  /** Ends its link and its sessions at once. */
  remove(browser: Browser): void {
    this.#browsers = this.#browsers.filter((each) => each !== browser);
    browser.close();
    this.#holding.retry();
  }

  close(): void {
    // First, or the held requests would be told that their sessions are gone.
    this.#holding.retry(true);
    for (const browser of this.#browsers) browser.close();
  }

  /** Answers an agent's request. `sessionId` is from the path. */
  async answer(message: Envelope, sessionId: string | undefined): Promise<Envelope> {
    const { openRequests } = relayLimits;
    if (this.#openRequests >= openRequests) {
      throw overLimit('openRequests', `At most ${openRequests} requests can wait for an answer.`);
    }
    const traffic = this.#ownerOf(sessionId)?.sessions.get(sessionId ?? '')?.traffic ?? this.#otherTraffic;
    traffic.enter();
    this.#openRequests++;
    try {
      return await (sessionId === undefined ? this.#initialize(message) : this.#forward(message, sessionId));
    } finally {
      traffic.leave();
      this.#openRequests--;
    }
  }

  /** The events for an agent's stream, or nothing if its session is gone for certain. */
  events(sessionId: string, closed: AbortSignal): Promise<EventLog | undefined> {
    return this.#holding.hold((isLastTry) => {
      const session = this.#ownerOf(sessionId)?.sessions.get(sessionId);
      if (session) return session.stream(closed);
      const possibleOwners = this.#unheardOf();
      return possibleOwners.length > 0 ? waitFor(possibleOwners, isLastTry) : undefined;
    });
  }

  #initialize(message: Envelope): Promise<Envelope> {
    const name = parse(browserChoice, message.payload, 'payload').browser?.trim() ?? '';
    return this.#holding.hold((isLastTry) => {
      const browser = chooseBrowser(this.#browsers, name, isLastTry);
      return browser?.link?.forward(message, undefined) ?? waitFor(browser ? [browser] : this.#browsers, isLastTry);
    });
  }

  #forward(message: Envelope, sessionId: string): Promise<Envelope> {
    return this.#holding.hold((isLastTry) => {
      const owner = this.#ownerOf(sessionId);
      if (owner?.link) return owner.link.forward(message, sessionId);
      const possibleOwners = owner ? [owner] : this.#unheardOf();
      if (possibleOwners.length > 0) return waitFor(possibleOwners, isLastTry);
      throw new Fault('unknown_session', 'There is no such session. Start one with session.initialize.');
    });
  }

  #ownerOf(sessionId = ''): Browser | undefined {
    return this.#browsers.find(({ sessions }) => sessions.has(sessionId));
  }

  #unheardOf(): Browser[] {
    return this.#browsers.filter(({ areSessionsKnown }) => !areSessionsKnown);
  }
}

function waitFor(browsers: readonly Browser[], isLastTry: boolean): typeof NOT_YET {
  if (isLastTry) throw notConnected(browsers);
  return NOT_YET;
}
