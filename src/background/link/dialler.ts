import { TransportError } from '../../binding/client';
import type { LinkState } from '../../messaging/popup';

/** The first redial comes at once, and the pause doubles up to the last. */
const REDIAL_MS = { first: 50, last: 800 };
/** A connection that ends sooner than this does not start the pauses afresh. */
const STEADY_MS = 1000;

/** What answers at the relay's address could not prove that it is the relay. */
export class Stranger extends Error {}

function stateAfter(error: unknown): LinkState {
  if (error instanceof Stranger) return 'stranger';
  return error instanceof TransportError && (error.status === 401 || error.status === 403) ? 'refused' : 'unreachable';
}

/** Keeps one connection after another going, and says truly how things stand. */
export class Dialler {
  #life: AbortController | undefined;
  #state: LinkState | undefined;

  constructor(
    /** Settles when the connection is over. */
    private readonly connect: (onOpen: () => void, stopped: AbortSignal) => Promise<void>,
    private readonly onState: (state: LinkState) => void,
  ) {}

  start(): void {
    if (this.#life) return;
    this.#life = new AbortController();
    this.#tell('connecting');
    void this.#keepDialling(this.#life.signal);
  }

  stop(): void {
    this.#life?.abort();
    this.#life = undefined;
  }

  async #keepDialling(stopped: AbortSignal): Promise<void> {
    let pauseMs = REDIAL_MS.first;
    while (!stopped.aborted) {
      let openedAt: number | undefined;
      const onOpen = () => {
        openedAt = Date.now();
        this.#tell('connected');
      };
      const error = await this.connect(onOpen, stopped).catch((thrown) => thrown);
      if (stopped.aborted) return;
      this.#tell(openedAt === undefined ? stateAfter(error) : 'connecting');
      if (openedAt !== undefined && Date.now() - openedAt > STEADY_MS) pauseMs = REDIAL_MS.first;
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      pauseMs = Math.min(2 * pauseMs, REDIAL_MS.last);
    }
  }

  #tell(state: LinkState): void {
    if (state !== this.#state) this.onState(state);
    this.#state = state;
  }
}
