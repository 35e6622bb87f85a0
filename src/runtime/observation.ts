import { Fault } from '../protocol/fault';
import type { PageGraph, StateRequest } from '../protocol/graph';
import { type Subscriber, TabObserver } from './tab/observer';
import { PATIENCE_MS, snapshotOf } from './tab/snapshot';
import { type Tab, unresponsive } from './tab/tab';
import { before, LATE } from './time';

/** A new page comes as several deltas, so that none outgrows a message. */
const MOST_OPS = 2000;

const observers = new WeakMap<Tab, TabObserver>();

/** One session's view of a tab: a graph, and then an unbroken chain of deltas. */
export class Observation {
  readonly #observer: TabObserver;
  /** News that came while the first graph was being put together. */
  #early: Parameters<Subscriber>[0][] | undefined = [];
  #revision = '';
  #isStopped = false;

  constructor(
    readonly tab: Tab,
    private readonly emit: (type: 'web.state.delta' | 'web.signal', payload: object) => void,
  ) {
    this.#observer = observers.get(tab) ?? new TabObserver(tab);
    observers.set(tab, this.#observer);
  }

  async start(request: StateRequest): Promise<PageGraph> {
    try {
      const subscribed = this.#observer.subscribe(this.#take).then(() => this.#isStopped && this.stop());
      if ((await before(Date.now() + PATIENCE_MS, subscribed)) === LATE)
        throw new Fault('runtime_unavailable', unresponsive().message);
      const graph = await snapshotOf(this.tab, request);
      const early = this.#early ?? [];
      this.#revision = graph.revision;
      this.#early = undefined;
      // One frame's graph includes all that it said before. With several, one may have answered sooner.
      if (graph.documents.length > 1) for (const news of early) this.#take(news);
      return graph;
    } finally {
      if (this.#early || this.#isStopped) this.stop();
    }
  }

  stop(): void {
    this.#isStopped = true;
    this.#observer.unsubscribe(this.#take);
  }

  readonly #take: Subscriber = (news) => {
    if (this.#early) return void this.#early.push(news);
    for (let at = 0; at < news.ops.length; at += MOST_OPS) {
      const baseRevision = this.#revision;
      if (this.tab.revision === baseRevision) this.tab.advance();
      this.#revision = this.tab.revision;
      this.emit('web.state.delta', { baseRevision, revision: this.#revision, ops: news.ops.slice(at, at + MOST_OPS) });
    }
    for (const signal of news.signals) this.emit('web.signal', { signal });
  };
}
