const DIAL_TIMEOUT_MS = 5000;
const MISSED_HEARTBEATS = 2;
const POST_TIMEOUT_MS = 30_000;

/** The life of one connection. It ends when it is closed, stopped or silent, and its requests end with it. */
export class Line {
  readonly #life = new AbortController();
  readonly #posts = new Set<AbortController>();
  #watchdog: ReturnType<typeof setInterval> | undefined;
  #silentTicks = 0;

  constructor(stopped: AbortSignal) {
    stopped.addEventListener('abort', () => this.close(), { signal: this.signal });
    this.expectHeartbeat(DIAL_TIMEOUT_MS / (MISSED_HEARTBEATS + 1));
  }

  get signal(): AbortSignal {
    return this.#life.signal;
  }

  readonly heard = (): void => {
    this.#silentTicks = 0;
  };

  // Counts ticks, not time, so that a machine waking from sleep does not hang up on a healthy link.
  expectHeartbeat(everyMs: number): void {
    this.signal.throwIfAborted();
    clearInterval(this.#watchdog);
    this.heard();
    this.#watchdog = setInterval(() => {
      if (++this.#silentTicks > MISSED_HEARTBEATS) this.close();
    }, everyMs);
  }

  async post<T>(send: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.signal.throwIfAborted();
    const post = new AbortController();
    const timer = setTimeout(() => post.abort(), POST_TIMEOUT_MS);
    this.#posts.add(post);
    try {
      return await send(post.signal);
    } finally {
      clearTimeout(timer);
      this.#posts.delete(post);
    }
  }

  close(): void {
    clearInterval(this.#watchdog);
    this.#life.abort();
    for (const post of this.#posts) post.abort();
  }
}
