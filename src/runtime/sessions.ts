import { Fault } from '../protocol/fault';
import { defaults, limits } from '../protocol/limits';
import type { Store } from './ports';
import { Session, type SessionRecord } from './session';

const PREFIX = 'session:';

export class Sessions {
  readonly #live = new Map<string, Session>();

  constructor(
    private readonly store: Store,
    private readonly onChange: () => void,
  ) {}

  load(stored: Record<string, unknown>): void {
    for (const [key, record] of Object.entries(stored))
      if (key.startsWith(PREFIX)) this.#live.set(key.slice(PREFIX.length), new Session(record as SessionRecord));
  }

  list(): Session[] {
    return [...this.#live.values()];
  }

  find(id: string): Session | undefined {
    return this.#live.get(id);
  }

  /** Only a plain controller brings an `id` of its own. */
  async open(agent: string, id = `sess_${crypto.randomUUID()}`): Promise<Session> {
    await this.endAbandoned();
    if (this.#live.size >= limits.sessions)
      throw new Fault(
        'rate_limited',
        `At most ${limits.sessions} sessions can be open. End one with session.terminate.`,
      );
    const session = new Session({ id, resumeToken: crypto.randomUUID(), agent });
    this.#live.set(id, session);
    await this.#save(session).catch((error) => {
      this.#live.delete(id);
      throw error;
    });
    this.onChange();
    return session;
  }

  update(session: Session, change: Partial<SessionRecord>): void {
    Object.assign(session.record, change);
    if (!session.isEnding) this.#save(session).catch(() => {});
  }

  /** Cancels what is unfinished, and waits for its results before the session goes. */
  async end(session: Session): Promise<void> {
    session.isEnding = true;
    session.observation?.stop();
    const actions = [...session.unfinished.values()];
    for (const { lifecycle } of actions) lifecycle.cancel('The session ended.', 'session_ended');
    await Promise.all([this.store.remove([PREFIX + session.id]), ...actions.map(({ ended }) => ended)]);
    this.#live.delete(session.id);
    this.onChange();
  }

  /** Agents often leave without a word. */
  async endAbandoned(): Promise<void> {
    const abandoned = this.list().filter(
      ({ usedAt, unfinished }) => unfinished.size === 0 && Date.now() - usedAt > defaults.idleSessionMs,
    );
    await Promise.all(abandoned.map((session) => this.end(session)));
  }

  #save({ record }: Session): Promise<void> {
    return this.store.set({ [PREFIX + record.id]: record });
  }
}
