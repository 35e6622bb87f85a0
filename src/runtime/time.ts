/** What `before` gives when time ran out first. */
export const LATE = Symbol('late');

/** The promise's value, or `LATE` at the time `until`. Rejects with the signal's reason on an abort. */
export function before<T>(until: number, promise: Promise<T>, signal?: AbortSignal): Promise<T | typeof LATE> {
  return new Promise((resolve, reject) => {
    const settle = (finish: () => void) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      finish();
    };
    const abort = () => settle(() => reject(signal?.reason));
    const timer = Number.isFinite(until)
      ? setTimeout(() => settle(() => resolve(LATE)), until - Date.now())
      : undefined;
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    promise.then(
      (value) => settle(() => resolve(value)),
      (error) => settle(() => reject(error)),
    );
  });
}

export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await before(Date.now() + ms, new Promise(() => {}), signal);
}

/** An explicit deadline bounds every phase. Without one, each phase has its own default. */
export class Deadline {
  constructor(readonly at = Number.POSITIVE_INFINITY) {}

  /** This deadline, or `ms` from now if that is sooner. */
  within(ms: number | undefined): Deadline {
    return ms === undefined ? this : new Deadline(Math.min(this.at, Date.now() + ms));
  }

  orIn(defaultMs: number): number {
    return Number.isFinite(this.at) ? this.at : Date.now() + defaultMs;
  }
}
