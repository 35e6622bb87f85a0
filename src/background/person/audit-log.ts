import type { AuditEntry } from '../../messaging/popup';
import { limits } from '../../protocol/limits';
import { z } from '../../protocol/zod';
import type { Store } from '../../runtime/ports';
import { empty } from '../scoped-store';

/** The log is stored in pages, so that an entry costs the same however long the log is. */
const PAGE_SIZE = 25;
const MOST_PAGES = limits.auditEntries / PAGE_SIZE + 1;
const RECENT = 5;
const GATHER_MS = 200;

const storedPage = z.object({
  format: z.literal(1),
  entries: z.array(z.looseObject({ time: z.string(), actionId: z.string(), decision: z.string(), status: z.string() })),
});

/** By number, oldest first. One that cannot be read has no entries. */
function pagesIn(stored: Record<string, unknown>): { number: number; entries: AuditEntry[] | undefined }[] {
  return Object.entries(stored)
    .map(([key, value]) => ({
      number: Number(key),
      entries: storedPage.safeParse(value).success ? (value as { entries: AuditEntry[] }).entries : undefined,
    }))
    .sort((a, b) => a.number - b.number);
}

/** What agents did and what the person decided. The oldest entries make way for new ones. */
export class AuditLog {
  /** The numbers of the readable pages. The last is being filled. */
  #numbers = [0];
  #page: AuditEntry[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Newest first. */
  recent: AuditEntry[] = [];
  /** Such pages are kept until the person clears the log. */
  hasUnreadable = false;

  constructor(private readonly store: Store) {}

  async load(): Promise<void> {
    const pages = pagesIn(await this.store.getAll());
    const readable = pages.filter(({ entries }) => entries);
    const last = pages.at(-1);
    this.hasUnreadable = readable.length < pages.length;
    this.#numbers = readable.map(({ number }) => number);
    this.#page = last?.entries ?? [];
    if (!last?.entries) this.#numbers.push((last?.number || 0) + 1);
    this.recent = readable
      .flatMap(({ entries = [] }) => entries)
      .slice(-RECENT)
      .reverse();
  }

  add(entry: AuditEntry): void {
    if (this.#page.length >= PAGE_SIZE) this.#turnPage();
    this.#page.push(entry);
    this.recent = [entry, ...this.recent].slice(0, RECENT);
    this.#timer ??= setTimeout(() => this.#flush(), GATHER_MS);
    if (entry.decision !== 'not_needed') void this.#flush();
  }

  async read(): Promise<AuditEntry[]> {
    await this.#flush();
    return pagesIn(await this.store.getAll())
      .flatMap(({ entries = [] }) => entries)
      .slice(-limits.auditEntries);
  }

  async clear(): Promise<void> {
    await this.#flush();
    this.#numbers = [(this.#numbers.at(-1) ?? 0) + 1];
    this.#page = [];
    this.recent = [];
    this.hasUnreadable = false;
    await empty(this.store);
  }

  #turnPage(): void {
    void this.#flush();
    this.#page = [];
    this.#numbers.push((this.#numbers.at(-1) ?? 0) + 1);
    const dropped = this.#numbers.splice(0, this.#numbers.length - MOST_PAGES);
    if (dropped.length > 0) this.store.remove(dropped.map(String)).catch(() => {});
  }

  async #flush(): Promise<void> {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    await this.store
      .set({ [String(this.#numbers.at(-1))]: { format: 1, entries: this.#page } })
      .catch((error) => console.error('Could not store the audit log', error));
  }
}
