import type { ActionResult } from '../protocol/action';
import type { Store } from './ports';

export interface JournalEntry {
  sessionId: string;
  /** The envelope id of the action.request. */
  requestId: string;
  actionId: string;
  /** `dispatched` is written, and awaited, before any side effect. `told` means that the result was delivered. */
  stage: 'accepted' | 'dispatched' | 'told';
  result?: ActionResult;
}

const PREFIX = 'action:';
const MOST_KEPT = 1000;
const FORGOTTEN_AT_ONCE = 200;

/** A result without anything that the page showed. */
export function bareResult<Result extends Partial<ActionResult>>({
  returnValue,
  metadata,
  resolvedTarget,
  ...rest
}: Result) {
  const { verification, error } = rest;
  return {
    ...rest,
    verification: verification && { ...verification, observed: [], missing: undefined },
    error: error && {
      code: error.code,
      message: `The action ended as ${error.code}. Its details were not kept.`,
      retryable: error.retryable,
    },
  } as unknown as Result;
}

/** What each action has come to, kept where it outlives the background. */
export class Journal {
  #told: string[] = [];

  constructor(private readonly store: Store) {}

  load(stored: Record<string, unknown>): [handle: string, entry: JournalEntry][] {
    const entries = Object.entries(stored).filter(([key]) => key.startsWith(PREFIX)) as [string, JournalEntry][];
    this.#told = entries.filter(([, { stage }]) => stage === 'told').map(([key]) => key);
    return entries.map(([key, entry]) => [key.slice(PREFIX.length), entry]);
  }

  async write(handle: string, entry: JournalEntry): Promise<void> {
    await this.store.set({ [PREFIX + handle]: entry });
    if (entry.stage === 'told' && this.#told.push(PREFIX + handle) > MOST_KEPT)
      await this.store.remove(this.#told.splice(0, FORGOTTEN_AT_ONCE));
  }
}
