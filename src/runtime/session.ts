import type { ActionResult } from '../protocol/action';
import type { Envelope } from '../protocol/envelope';
import type { Lifecycle } from './actions/lifecycle';
import { bareResult } from './journal';
import type { Observation } from './observation';

/** What of a session outlives the background. */
export interface SessionRecord {
  id: string;
  resumeToken: string;
  agent: string;
  tabId?: number | undefined;
}

const MOST_ANSWERS = 10_000;
/** Graphs are large, and reading one again does no harm. */
const MOST_GRAPHS = 8;
const MOST_RESULTS = 200;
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
  readonly unfinished = new Map<string, { lifecycle: Lifecycle; ended: Promise<void> }>();
  readonly results = new Map<string, ActionResult>();
  readonly #answers = new Map<string, Promise<Envelope>>();
  readonly #graphs = new Map<string, Promise<Envelope>>();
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
    const known = this.#answers.get(id) ?? this.#graphs.get(id);
    if (known) return known;
    const isLarge = type === 'web.state.get' || type === 'web.observe.start' || type === 'capabilities.get';
    const answers = isLarge ? this.#graphs : this.#answers;
    const fresh = answer();
    answers.set(id, fresh);
    keepLast(answers, isLarge ? MOST_GRAPHS : MOST_ANSWERS);
    return fresh;
  }

  keep(result: ActionResult): void {
    this.results.set(result.actionHandle, result);
    const older = this.#whole.push(result) > MOST_WHOLE_RESULTS ? this.#whole.shift() : undefined;
    if (older) this.results.set(older.actionHandle, bareResult(older));
    keepLast(this.results, MOST_RESULTS);
  }
}
