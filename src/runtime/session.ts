import type { ActionResult } from '../protocol/action';
import type { Envelope } from '../protocol/envelope';
import { limits } from '../protocol/limits';
import type { Lifecycle } from './actions/lifecycle';
import { bareResult } from './actions/outcome';
import type { Observation } from './observation';
import type { Loss, Tab } from './tab/tab';

/** What of a session outlives the background. */
export interface SessionRecord {
  id: string;
  resumeToken: string;
  agent: string;
  tabId?: number | undefined;
  /** What became of that tab. */
  lost?: Loss | undefined;
  isObserving?: boolean;
}

/** Each kind has its own room, so that pings crowd out no action. Graphs are large, and reading one again does no harm. */
const MOST_ANSWERS = { action: limits.rememberedActions, graph: 8, other: 500 };
const GRAPH_REQUESTS = ['web.state.get', 'web.observe.start', 'capabilities.get', 'session.resume'];
/** Older results lose what the page showed, so that they take little room. */
const MOST_WHOLE_RESULTS = 20;

function keepLast<Key, Value>(map: Map<Key, Value>, count: number): void {
  for (const key of map.keys()) {
    if (map.size <= count) return;
    map.delete(key);
  }
}

/** One agent's conversation with us. */
export class Session {
  readonly unfinished = new Map<string, { lifecycle: Lifecycle; tab: Tab; ended: Promise<void> }>();
  readonly results = new Map<string, ActionResult>();
  readonly #answers: Record<keyof typeof MOST_ANSWERS, Map<string, Promise<Envelope>>> = {
    action: new Map(),
    graph: new Map(),
    other: new Map(),
  };
  readonly #whole: ActionResult[] = [];
  observation: Observation | undefined;
  isEnding = false;
  usedAt = Date.now();

  constructor(readonly record: SessionRecord) {}

  get id(): string {
    return this.record.id;
  }

  /** A request id that was seen before gets its first answer, and `answer` is not called. */
  once({ id, type }: Pick<Envelope, 'id' | 'type'>, answer: () => Promise<Envelope>): Promise<Envelope> {
    const { action, graph, other } = this.#answers;
    const known = action.get(id) ?? graph.get(id) ?? other.get(id);
    if (known) return known;
    const kind = type === 'action.request' ? 'action' : GRAPH_REQUESTS.includes(type) ? 'graph' : 'other';
    const fresh = answer();
    keepLast(this.#answers[kind].set(id, fresh), MOST_ANSWERS[kind]);
    return fresh;
  }

  keep(result: ActionResult): void {
    this.results.set(result.actionHandle, result);
    const older = this.#whole.push(result) > MOST_WHOLE_RESULTS ? this.#whole.shift() : undefined;
    if (older) this.results.set(older.actionHandle, bareResult(older));
    keepLast(this.results, limits.rememberedActions);
  }
}
