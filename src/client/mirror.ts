import type { Envelope } from '../protocol/envelope';
import type { DeltaOp, PageGraph } from '../protocol/graph';
import { limits } from '../protocol/limits';
import type { WebSignal } from '../protocol/signal';
import { Replica } from './replica';
import { ROUTINE, type Session, type SessionListener } from './session';
import { backoffMs, onAbort, pause, unlessAborted } from './time';

export interface MirrorOptions {
  /** Stops the mirror. */
  signal?: AbortSignal | undefined;
  /** By default the whole page, up to 50,000 elements. */
  maxElements?: number;
  /** Called after each delta, after each new base, and when the mirror falls behind. */
  onChange?(mirror: Mirror): void;
  onSignal?(signal: WebSignal): void;
}

interface Delta {
  baseRevision: string;
  revision: string;
  ops: DeltaOp[];
}

/** Runs `job` in the client's session, or in a new one if that is over. */
export type InSession = <T>(job: (session: Session) => Promise<T>) => Promise<T>;

/** The graph of the session's tab, kept from deltas. */
export class Mirror {
  readonly #life = new AbortController();
  readonly #watchers = new Set<() => void>();
  readonly #listener: SessionListener = { onEvent: (event) => this.#take(event), onGap: () => this.#rebase() };
  #replica!: Replica;
  #session: Session | undefined;
  #leaveSession = () => {};
  /** Deltas that came while a base was being fetched. */
  #early: Delta[] | undefined;
  /** Until a delta fits the base, one that does not is left over from the observation before. */
  #isChained = false;
  #isLive = false;
  #isFetching = true;
  #isOutdated = false;

  private constructor(
    private readonly inSession: InSession,
    private readonly options: MirrorOptions,
  ) {}

  static async start(inSession: InSession, options: MirrorOptions): Promise<Mirror> {
    options.signal?.throwIfAborted();
    const mirror = new Mirror(inSession, options);
    const release = onAbort([options.signal], () => mirror.stop());
    mirror.#life.signal.addEventListener('abort', release);
    try {
      await mirror.#fetchBase();
    } catch (error) {
      mirror.stop();
      throw error;
    }
    void mirror.#catchUp();
    return mirror;
  }

  /** The last state that is known. */
  get graph(): PageGraph {
    return this.#replica.graph;
  }

  /** False while the tab is out of reach, and for good after `stop`. */
  get isLive(): boolean {
    return this.#isLive;
  }

  get isStopped(): boolean {
    return this.#life.signal.aborted;
  }

  /** The first live graph, this one or a later, that passes the test. Rejects if the mirror stops. */
  async until(test: (graph: PageGraph) => unknown, { signal }: { signal?: AbortSignal } = {}): Promise<PageGraph> {
    for (;;) {
      this.#life.signal.throwIfAborted();
      if (this.#isLive && test(this.graph)) return this.graph;
      let watcher = () => {};
      const changed = new Promise<void>((resolve) => {
        watcher = resolve;
      });
      this.#watchers.add(watcher);
      await unlessAborted(changed, signal).finally(() => this.#watchers.delete(watcher));
    }
  }

  stop(): void {
    if (this.isStopped) return;
    this.#life.abort(new Error('The mirror has stopped.'));
    this.#isLive = false;
    this.#leaveSession();
    this.#session?.request('web.observe.stop', {}, ROUTINE).catch(() => {});
    for (const watcher of this.#watchers) watcher();
  }

  #take({ type, payload }: Envelope): void {
    const hasMoved = type === 'action.result' && payload.actionId === 'x.tabs.select';
    if (type === 'web.observe.stopped' || hasMoved) this.#rebase();
    if (type === 'web.signal') queueMicrotask(() => this.options.onSignal?.(payload.signal as WebSignal));
    if (type === 'web.state.delta') this.#apply(payload as unknown as Delta);
  }

  #apply(delta: Delta): void {
    if (this.#early) this.#early.push(delta);
    else if (delta.baseRevision === this.#replica?.revision) {
      this.#isChained = true;
      this.#replica.apply(delta.ops, delta.revision);
      this.#tell();
    } else if (this.#isChained) this.#rebase();
  }

  #rebase(): void {
    this.#isOutdated = true;
    if (this.#isLive) this.#tell();
    this.#isLive = false;
    if (!this.#isFetching) void this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    this.#isFetching = true;
    for (let failures = 0; this.#isOutdated && !this.isStopped; ) {
      await this.#fetchBase().catch(() => {
        this.#isOutdated = true;
        return pause(backoffMs(failures++), this.#life.signal);
      });
    }
    this.#isFetching = false;
  }

  #fetchBase(): Promise<void> {
    const { maxElements = limits.graphElements } = this.options;
    return this.inSession(async (session) => {
      this.#life.signal.throwIfAborted();
      this.#follow(session);
      const early: Delta[] = [];
      this.#early = early;
      this.#isOutdated = false;
      this.#isChained = false;
      const { graph } = await session.request('web.observe.start', { maxElements }).finally(() => {
        this.#early = undefined;
      });
      this.#replica = new Replica(graph as PageGraph);
      this.#isLive = !this.#isOutdated && !this.isStopped;
      for (const delta of early) this.#apply(delta);
      this.#tell();
    });
  }

  #follow(session: Session): void {
    this.#leaveSession();
    this.#session = session;
    session.listeners.add(this.#listener);
    const release = onAbort([session.signal], () => this.#rebase());
    this.#leaveSession = () => {
      session.listeners.delete(this.#listener);
      release();
    };
  }

  #tell(): void {
    for (const watcher of this.#watchers) watcher();
    queueMicrotask(() => this.options.onChange?.(this));
  }
}
