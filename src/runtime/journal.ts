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
const TOLD_MS = 200;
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
  #noted: Record<string, JournalEntry> = {};
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly store: Store) {}

  load(stored: Record<string, unknown>): [handle: string, entry: JournalEntry][] {
    const entries = Object.entries(stored).filter(([key]) => key.startsWith(PREFIX)) as [string, JournalEntry][];
    this.#told = entries.filter(([, { stage }]) => stage === 'told').map(([key]) => key);
    return entries.map(([key, entry]) => [key.slice(PREFIX.length), entry]);
  }

  /** Resolves once the entry is stored. What was only noted goes along. */
  async write(handle: string, entry: JournalEntry): Promise<void> {
    this.#noted[PREFIX + handle] = entry;
    await this.#flush();
  }

  /** Stores the entry with the next write, unless a later one for the action overtakes it. A quick action costs one write so. */
  note(handle: string, entry: JournalEntry): void {
    this.#noted[PREFIX + handle] = entry;
    if (entry.stage !== 'told') return;
    this.#told.push(PREFIX + handle);
    this.#timer ??= setTimeout(() => this.#flush().catch(() => {}), TOLD_MS);
  }

  /** The action has ended. If its acceptance is not stored yet, the agent will hear of both together. */
  dropNote(handle: string): void {
    delete this.#noted[PREFIX + handle];
  }

  /** Stores the acceptances that the agent is about to hear of. If that fails, so does the write before a dispatch. */
  async secure(): Promise<void> {
    if (Object.values(this.#noted).some(({ stage }) => stage === 'accepted')) await this.#flush().catch(() => {});
  }

  async #flush(): Promise<void> {
    const entries = this.#noted;
    this.#noted = {};
    clearTimeout(this.#timer);
    this.#timer = undefined;
    await this.store.set(entries);
    if (this.#told.length > MOST_KEPT) await this.store.remove(this.#told.splice(0, FORGOTTEN_AT_ONCE));
  }
}
