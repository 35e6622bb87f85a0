import type { ActionResult } from '../protocol/action';
import { limits } from '../protocol/limits';
import type { Account } from './actions/account';
import type { Store } from './ports';
import { pause } from './time';

export interface JournalEntry {
  sessionId: string;
  /** The envelope id of the action.request. */
  requestId: string;
  actionId: string;
  /** When it was accepted. */
  at: number;
  /** `dispatched` is written, and awaited, before any side effect. `told` means that the result was delivered. */
  stage: 'accepted' | 'dispatched' | 'ended' | 'told';
  /** Of the step that was dispatched. */
  account?: Account;
  result?: ActionResult;
}

const PREFIX = 'action:';
const NOTED_MS = 200;
const LAST_BREATH_MS = 300;
const FORGOTTEN_AT_ONCE = 200;

/** A background that is being ended loses its storage before its network, and must not live to tell of an unstored action. */
async function failLater(error: unknown): Promise<never> {
  await pause(LAST_BREATH_MS);
  throw error;
}

/** What each action has come to, kept where it outlives the background. */
export class Journal {
  /** The keys that may be forgotten, oldest first. */
  #closed: string[] = [];
  #noted: Record<string, JournalEntry> = {};
  /** The actions that the store does not know of yet. */
  readonly #unstored = new Set<string>();
  #writing: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly store: Store) {}

  /** Gives the entries of the sessions that are still there, oldest first. */
  load(stored: Record<string, unknown>, isLive: (sessionId: string) => boolean): [string, JournalEntry][] {
    const entries = Object.entries(stored).filter(([key]) => key.startsWith(PREFIX)) as [string, JournalEntry][];
    entries.sort(([, a], [, b]) => a.at - b.at);
    this.#closed = entries.filter(([, each]) => each.stage === 'told' || !isLive(each.sessionId)).map(([key]) => key);
    return entries.flatMap(([key, entry]) => (isLive(entry.sessionId) ? [[key.slice(PREFIX.length), entry]] : []));
  }

  /** Resolves once the entry is stored. What was only noted goes along. */
  async write(handle: string, entry: JournalEntry): Promise<void> {
    this.#noted[PREFIX + handle] = entry;
    await this.#flush();
  }

  /** Stores the entry soon, unless a later one for the action overtakes it. A quick action costs one write so. */
  note(handle: string, entry: JournalEntry): void {
    const key = PREFIX + handle;
    this.#noted[key] = entry;
    if (entry.stage === 'accepted') this.#unstored.add(key);
    else this.#timer ??= setTimeout(() => this.#flush().catch(() => {}), NOTED_MS);
    if (entry.stage === 'told') this.#closed.push(key);
  }

  /**
   * Stores the actions that the controller is about to hear of, so that a restart forgets none. With `results`, one that
   * is told again after a restart says the same. If this fails, so does the write before a dispatch.
   */
  async secure(what: 'acceptances' | 'results'): Promise<void> {
    const isDue = ([key, { stage }]: [string, JournalEntry]) =>
      this.#unstored.has(key) || (what === 'results' && stage === 'ended');
    if (Object.entries(this.#noted).some(isDue)) await this.#flush().catch(() => {});
    else if (what === 'results' || this.#unstored.size > 0) await this.#writing;
  }

  async #flush(): Promise<void> {
    const entries = this.#noted;
    this.#noted = {};
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const written = this.store
      .set(entries)
      .catch(failLater)
      .finally(() => {
        for (const key of Object.keys(entries)) this.#unstored.delete(key);
      });
    this.#writing = Promise.allSettled([this.#writing, written]).then(() => {});
    await written;
    if (this.#closed.length > limits.rememberedActions + FORGOTTEN_AT_ONCE)
      this.store.remove(this.#closed.splice(0, FORGOTTEN_AT_ONCE)).catch(() => {});
  }
}
