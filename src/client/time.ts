/** Resolves after `ms`, or as soon as one of the signals aborts. */
export function pause(ms: number, ...signals: (AbortSignal | undefined)[]): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      release();
      resolve();
    };
    const timer = setTimeout(finish, signals.some((signal) => signal?.aborted) ? 0 : ms);
    const release = onAbort(signals, finish);
  });
}

/** Until the returned function is called. `AbortSignal.any` would leak on a signal that lives long. */
export function onAbort(signals: (AbortSignal | undefined)[], listener: () => void): () => void {
  for (const signal of signals) signal?.addEventListener('abort', listener);
  return () => {
    for (const signal of signals) signal?.removeEventListener('abort', listener);
  };
}

/** The promise's outcome, or the signal's reason if it aborts first. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    const release = onAbort([signal], () => reject(signal.reason));
    promise.then(resolve, reject).finally(release);
  });
}

/** How long to wait after this many failures in a row. */
export function backoffMs(failures: number): number {
  return Math.min(25 * 2 ** failures, 500);
}
