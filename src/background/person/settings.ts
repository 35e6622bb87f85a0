import { z } from '../../protocol/zod';
import type { Store } from '../../runtime/ports';
import { Refused } from './refused';

const KEY = 'settings';

const connection = { id: z.string(), name: z.string(), baseUrl: z.string(), token: z.string(), approves: z.boolean() };

const controller = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('relay'), ...connection, pairingId: z.string(), key: z.string() }),
  z.object({
    kind: z.literal('remote'),
    ...connection,
    sessionPath: z.string(),
    messagePathTemplate: z.string(),
    eventStreamPathTemplate: z.string(),
  }),
]);
export type StoredController = z.infer<typeof controller>;

const settings = z.object({
  format: z.literal(1),
  browserName: z.string(),
  strictness: z.enum(['risky', 'every_change', 'read_only']),
  sites: z.array(z.object({ site: z.string(), rule: z.enum(['always', 'blocked']) })),
  controllers: z.array(controller),
});
type Choices = z.infer<typeof settings>;

/** What the person has chosen for good. Settings that cannot be read are left as they are, and allow nothing. */
export class Settings {
  readonly #fresh: Choices;
  #unreadable: { value: unknown } | undefined;
  #writing: Promise<unknown> = Promise.resolve();
  current: Choices;

  constructor(
    private readonly store: Store,
    stored: Record<string, unknown>,
    browserName: string,
    private readonly onChange: () => void,
  ) {
    this.#fresh = { format: 1, browserName, strictness: 'risky', sites: [], controllers: [] };
    const read = KEY in stored ? settings.safeParse(stored[KEY]).data : this.#fresh;
    if (!read) this.#unreadable = { value: stored[KEY] };
    this.current = read ?? { ...this.#fresh, strictness: 'read_only' };
  }

  get isUnreadable(): boolean {
    return this.#unreadable !== undefined;
  }

  /** A change holds once it is stored. */
  change(edit: (current: Choices) => Partial<Choices>): Promise<void> {
    return this.#inTurn(() => {
      if (this.#unreadable) throw new Refused('unreadable_settings');
      return this.#write({ ...this.current, ...edit(this.current) });
    });
  }

  /** Starts afresh, and keeps what could not be read under another key. */
  reset(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#unreadable)
        await this.#write(this.#fresh, { [`${KEY}-unreadable-${Date.now()}`]: this.#unreadable.value });
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#writing.then(work);
    this.#writing = done.catch(() => {});
    return done;
  }

  async #write(next: Choices, others = {}): Promise<void> {
    await this.store.set({ ...others, [KEY]: next }).catch(() => {
      throw new Refused('storage_full');
    });
    this.#unreadable = undefined;
    this.current = next;
    this.onChange();
  }
}
