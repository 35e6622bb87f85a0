import type { BindingConfig } from '../../binding/client';
import type { Transport } from '../../binding/transport';
import type { LinkState } from '../../messaging/popup';
import type { RuntimePorts } from '../../runtime/ports';
import { Runtime } from '../../runtime/runtime';
import { before } from '../../runtime/time';
import { type PlainHost, PlainLink } from '../link/plain-link';
import { type LinkHost, type LinkStatus, RelayLink } from '../link/relay-link';
import type { StoredController } from '../person/settings';
import { empty, scoped } from '../scoped-store';
import { checkProof } from './pairing';

/** A controller that is revoked gets this long to hear of it. */
const FAREWELL_MS = 1000;

/** The relay of `uiap-bridge open` is in no settings, and needs no proof: it lives exactly as long as the browser. */
export type ControllerConfig =
  StoredController | (BindingConfig & { kind: 'launch'; id: string; name: string; approves: boolean });

export interface Surroundings extends Omit<RuntimePorts, 'controller' | 'outlet'> {
  status(): Omit<LinkStatus, 'sessionIds'>;
  /** By default, `fetch`. */
  transport?: Transport;
}

/** One pairing: its link, and the runtime that serves its agents. No other controller can name their sessions or keys. */
export class Controller {
  readonly runtime: Runtime;
  readonly #link: RelayLink | PlainLink;
  readonly #stores: Pick<RuntimePorts, 'sessionStore' | 'localStore'>;
  #isRevoked = false;
  state: LinkState = 'connecting';

  constructor(
    public config: ControllerConfig,
    private readonly surroundings: Surroundings,
  ) {
    this.#stores = {
      sessionStore: scoped(surroundings.sessionStore, config.id),
      localStore: scoped(surroundings.localStore, config.id),
    };
    this.#link = config.kind === 'remote' ? this.#plainLink(config) : this.#relayLink(config);
    this.runtime = new Runtime({
      ...surroundings,
      ...this.#stores,
      tabs: () => (this.#isRevoked ? [] : surroundings.tabs()),
      controller: { name: config.name, approves: () => this.config.approves },
      outlet: this.#link,
    });
  }

  start(): void {
    if (!this.#isRevoked) this.#link.start();
  }

  announce(): void {
    this.#link.announce();
  }

  /** Its agents lose the tabs at once. Their actions end, and all that was kept for them goes. */
  async revoke(): Promise<void> {
    this.#isRevoked = true;
    const farewell = this.#endSessions().then(() => this.#link.leave());
    await before(Date.now() + FAREWELL_MS, farewell).catch(() => {});
    this.#link.stop();
    await Promise.all(Object.values(this.#stores).map(empty));
  }

  async #endSessions(): Promise<void> {
    const { sessions } = this.runtime;
    await Promise.all(sessions.list().map((session) => sessions.end(session)));
  }

  readonly #onState = (state: LinkState): void => {
    this.state = state;
    // The other side has revoked it, so what its agents have queued must not go on.
    if (state === 'refused') this.#endSessions().catch(() => {});
    this.surroundings.onChange();
  };

  #relayLink(config: ControllerConfig): RelayLink {
    const host: LinkHost = {
      vet: config.kind === 'relay' ? (signal) => checkProof(config, signal) : undefined,
      handle: ({ message, sessionId }) => this.runtime.handle(message, sessionId),
      secure: () => this.runtime.secure('acceptances'),
      status: () => ({ sessionIds: this.runtime.sessions.list().map(({ id }) => id), ...this.surroundings.status() }),
      onState: this.#onState,
    };
    return new RelayLink(config, host, this.surroundings.transport);
  }

  #plainLink(config: ControllerConfig): PlainLink {
    const host: PlainHost = {
      handle: (message, sessionId) => this.runtime.handle(message, sessionId),
      secure: () => this.runtime.secure('results'),
      has: (sessionId) => this.runtime.sessions.find(sessionId) !== undefined,
      adopt: async (sessionId) => {
        await this.#endSessions();
        await this.runtime.sessions.open(config.name, sessionId);
      },
      onState: this.#onState,
    };
    return new PlainLink(config, this.#stores.sessionStore, host, this.surroundings.transport);
  }
}
