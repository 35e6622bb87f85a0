import type {
  BackgroundToFrame,
  FrameMethod,
  FrameToBackground,
  Header,
  ParamsOf,
  Preparation,
  PrepareRequest,
  ResultOf,
} from '../../messaging/frame';
import { Problem } from '../../protocol/problem';
import type { FramePort } from '../ports';
import { before } from '../time';

const RELEASE_MS = 15;

/** The document went away before it answered. */
export class FrameGone extends Problem {
  constructor() {
    super('stale_target', 'The document went away before the action could run.', { reason: 'changed' });
  }
}

/** The content script of one document, as the runtime calls it. */
export class Frame {
  readonly #calls = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  readonly #life = new AbortController();
  #count = 0;
  #equipping: Promise<unknown> | undefined;
  #releasing: ReturnType<typeof setTimeout> | undefined;
  /** What the last `perform` has prepared for the step after it. */
  ahead: { request: PrepareRequest; preparation: Preparation; at: number } | undefined;

  constructor(
    readonly documentId: string,
    readonly isTop: boolean,
    public header: Header,
    private readonly post: FramePort,
    private readonly injectActions: () => Promise<unknown>,
  ) {}

  /** Aborts when the document goes away. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  get isGone(): boolean {
    return this.signal.aborted;
  }

  /** Gives the document the script that acts. Most frames are only read and watched, and are spared it. */
  async equip(): Promise<void> {
    this.#equipping ??= this.injectActions();
    try {
      await before(Number.POSITIVE_INFINITY, this.#equipping, this.signal);
    } catch {
      // The browser refuses a document that is on its way out. If this one stays, it is tried again.
      this.#equipping = undefined;
      throw new FrameGone();
    }
  }

  call<Method extends FrameMethod>(method: Method, params: ParamsOf<Method>): Promise<ResultOf<Method>> {
    if (this.isGone) return Promise.reject(new FrameGone());
    if (method === 'prepare' || method === 'perform') clearTimeout(this.#releasing);
    return new Promise((resolve, reject) => {
      const id = ++this.#count;
      this.#calls.set(id, { resolve, reject });
      this.post({ id, method, params } as BackgroundToFrame);
    });
  }

  /** A call that needs no answer. */
  tell<Method extends FrameMethod>(method: Method, params: ParamsOf<Method>): void {
    if (!this.isGone) this.post({ id: 0, method, params } as BackgroundToFrame);
  }

  /** Ends a watch whose input is all given. The result goes out first, and the next action makes this needless. */
  releaseSoon(watchId: string): void {
    clearTimeout(this.#releasing);
    this.#releasing = setTimeout(() => this.tell('release', watchId), RELEASE_MS);
  }

  settle(message: Extract<FrameToBackground, { id: number }>): void {
    const call = this.#calls.get(message.id);
    this.#calls.delete(message.id);
    if (message.type === 'answer') call?.resolve(message.value);
    else call?.reject(Problem.of(message.error));
  }

  end(): void {
    this.#life.abort(new FrameGone());
    for (const { reject } of this.#calls.values()) reject(new FrameGone());
    this.#calls.clear();
  }
}

/** For calls to frames that may go away meanwhile. */
export function unlessGone(error: unknown): undefined {
  if (error instanceof FrameGone) return undefined;
  throw error;
}
