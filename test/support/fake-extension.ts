import { onTestFinished, vi } from 'vitest';
import { type LinkHost, type LinkStatus, RelayLink } from '../../src/background/link/relay-link';
import { Author, type Envelope } from '../../src/protocol/envelope';
import { Fault } from '../../src/protocol/fault';
import type { LinkRequest } from '../../src/protocol/link';
import { initializePayload, negotiate } from '../../src/protocol/session';
import { type RelayOptions, startRelay } from '../../src/relay/relay';

export const HELLO = { supportedVersions: ['0.1'], supportedProfiles: ['web@0.1'] };
export const LINK_HELLO = { ...HELLO, supportedExtensions: [{ id: 'x.link', versions: ['1'] }] };

/** The `n` of each note that an agent has heard. */
export const notesOf = ({ events }: { events: Envelope[] }) => events.map(({ payload }) => payload.n);

/** The real link, with a host that keeps sessions and answers whatever else with `reply`. */
export class FakeExtension implements LinkHost {
  readonly author = new Author({ role: 'bridge', id: 'fake' });
  readonly link: RelayLink;
  readonly requests: LinkRequest[] = [];
  readonly states: string[] = [];
  readonly sessionIds = new Set<string>();
  sharing = false;
  /** More of its status. */
  told: Partial<LinkStatus> = {};
  reply = (message: Envelope): Envelope | Promise<Envelope> => this.author.response(message, 'x.echo', message.payload);

  constructor(baseUrl: string, token: string) {
    this.link = new RelayLink({ baseUrl, token }, this);
    this.link.start();
    onTestFinished(() => this.link.stop());
  }

  async secure(): Promise<void> {}

  async handle(request: LinkRequest): Promise<Envelope> {
    this.requests.push(request);
    const { message, sessionId } = request;
    if (sessionId === undefined) return this.#initialize(message);
    if (!this.sessionIds.has(sessionId)) throw new Fault('unknown_session', 'No such session');
    if (message.type !== 'session.terminate') return this.reply(message);
    this.end(sessionId);
    return this.author.response(message, 'session.terminated', {});
  }

  status() {
    return { sessionIds: [...this.sessionIds], sharing: this.sharing, ...this.told };
  }

  onState(state: string): void {
    this.states.push(state);
  }

  /** Emits an `x.note` event. */
  note(sessionId: string, payload: object, urgent = true): Promise<void> {
    return this.link.emit(this.author.event('x.note', payload, sessionId), urgent);
  }

  end(sessionId: string): void {
    this.sessionIds.delete(sessionId);
    this.link.announce();
  }

  /** Waits until the link has connected this many times in all. */
  connected(times = 1): Promise<void> {
    return vi.waitFor(
      () => {
        if (this.states.filter((state) => state === 'connected').length < times) throw new Error('Not connected');
      },
      { timeout: 10_000, interval: 5 },
    );
  }

  #initialize(message: Envelope): Envelope {
    const selected = negotiate(initializePayload.parse(message.payload));
    const sessionId = crypto.randomUUID();
    this.sessionIds.add(sessionId);
    this.link.announce();
    const payload = { ...selected, sessionId, resumeToken: 'resume', heartbeatMs: 1000 };
    return this.author.response({ id: message.id, sessionId }, 'session.initialized', payload);
  }
}

/** A relay that closes with the test. */
export async function testRelay(options: Partial<RelayOptions> = {}) {
  const relay = await startRelay({ port: 0, ...options });
  onTestFinished(relay.close);
  return relay;
}

export async function linkedRelay(options?: Partial<RelayOptions>) {
  const relay = await testRelay(options);
  const extension = new FakeExtension(relay.baseUrl, relay.linkToken);
  await extension.connected();
  return { relay, extension };
}
