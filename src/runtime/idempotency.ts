import type { ActionRequest } from '../protocol/action';
import { Fault } from '../protocol/fault';
import { defaults, limits } from '../protocol/limits';
import { Problem } from '../protocol/problem';
import { bareResult, failure, type Outcome } from './actions/outcome';
import type { Store } from './ports';

const FORMAT = 1;
const SALT = 'idempotency';
const PREFIX = 'key:';

/** A key that has acted. Without an outcome, the background died before it knew one. */
interface Stored {
  format: typeof FORMAT;
  payload: string;
  at: number;
  outcome?: Outcome;
}

interface Entry {
  payload: string;
  /** How many accepted actions carry the key and have not ended. */
  holders: number;
  used?: Stored | undefined;
  lastInLine: Promise<unknown>;
}

/** One action's hold on its key. */
export interface Claim {
  /** Resolves when the earlier actions with the key have ended. */
  turn: Promise<unknown>;
  /** What to answer instead of acting, if the key has acted. */
  replay(): Outcome | undefined;
  journal(): Promise<void>;
  release(outcome: Outcome): void;
}

function canonical(value: unknown): string {
  const sorted = (_: string, each: unknown) =>
    each && typeof each === 'object' && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each;
  return JSON.stringify(value, sorted);
}

/** Lets each idempotency key act once in its hour, across sessions and restarts. Only digests are stored. */
export class IdempotencyKeys {
  readonly #entries = new Map<string, Entry>();
  #salt = '';
  #isSaltStored = false;

  constructor(private readonly store: Store) {}

  async load(): Promise<void> {
    const stored = await this.store.getAll();
    this.#salt = (stored[SALT] as { salt: string } | undefined)?.salt ?? crypto.randomUUID();
    this.#isSaltStored = SALT in stored;
    const used = Object.entries(stored).filter(([name]) => name.startsWith(PREFIX)) as [string, Stored][];
    for (const [name, each] of used.sort(([, a], [, b]) => a.at - b.at))
      this.#entries.set(name, { payload: each.payload, holders: 0, used: each, lastInLine: Promise.resolve() });
    this.#forgetExpired();
  }

  async claim(key: string, { actionId, target, args, verification }: ActionRequest): Promise<Claim> {
    const [name, payload] = await Promise.all([
      this.#digest(key).then((digest) => PREFIX + digest),
      this.#digest(canonical({ actionId, target, args, verification })),
    ]);
    this.#forgetExpired();
    if (!this.#entries.has(name) && this.#entries.size >= limits.idempotencyKeys)
      throw new Fault('rate_limited', `At most ${limits.idempotencyKeys} idempotency keys can be used in an hour.`);
    const entry = this.#entries.get(name) ?? { payload, holders: 0, lastInLine: Promise.resolve() };
    if (entry.payload !== payload) {
      throw new Fault('bad_request', 'payload.idempotencyKey: this key belongs to another action. Use a new one.', {
        field: 'payload.idempotencyKey',
      });
    }
    this.#entries.set(name, entry);
    entry.holders++;
    const turn = entry.lastInLine;
    let done = () => {};
    entry.lastInLine = Promise.all([
      turn,
      new Promise<void>((resolve) => {
        done = resolve;
      }),
    ]);
    let own: Stored | undefined;
    return {
      turn,
      replay: () => entry.used && replayOf(entry.used),
      journal: () => {
        own = entry.used = { format: FORMAT, payload, at: Date.now() };
        return this.#write(name, own);
      },
      release: (outcome) => {
        entry.holders--;
        const isFreed = outcome.sideEffectState === 'none' && outcome.status !== 'succeeded';
        if (own || (!entry.used && !isFreed))
          this.#record(name, entry, isFreed ? undefined : { format: FORMAT, payload, at: Date.now(), outcome });
        if (!entry.used && entry.holders === 0) this.#entries.delete(name);
        done();
      },
    };
  }

  #record(name: string, entry: Entry, used: Stored | undefined): void {
    entry.used = used;
    // Expiry takes the entries to be in the order of their use.
    this.#entries.delete(name);
    this.#entries.set(name, entry);
    // If this write is lost, the entry from before the dispatch stands, and refuses a retry.
    void (
      used
        ? this.#write(name, { ...used, outcome: used.outcome && bareResult(used.outcome) })
        : this.store.remove([name])
    ).catch(() => {});
  }

  async #write(name: string, used: Stored): Promise<void> {
    await this.store.set({
      [name]: used,
      ...(!this.#isSaltStored && { [SALT]: { format: FORMAT, salt: this.#salt } }),
    });
    this.#isSaltStored = true;
  }

  #forgetExpired(): void {
    const names: string[] = [];
    for (const [name, { used, holders }] of this.#entries) {
      if (holders > 0) continue;
      if (used && Date.now() - used.at < defaults.idempotencyMs) break;
      names.push(name);
    }
    for (const name of names) this.#entries.delete(name);
    if (names.length > 0) void this.store.remove(names).catch(() => {});
  }

  async #digest(text: string): Promise<string> {
    const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(this.#salt + text));
    return btoa(String.fromCharCode(...new Uint8Array(hash)));
  }
}

function replayOf({ outcome }: Stored): Outcome {
  if (outcome && outcome.sideEffectState !== 'unknown')
    return { ...outcome, metadata: { ...outcome.metadata, replayed: true } };
  const message =
    'An action with this idempotency key may have had its effect, so it is not run again. Look at the page, and use a new key if it did not.';
  return failure(new Problem('unsafe_retry_refused', message), 'unknown');
}
