import { relayLimits } from './limits';

/** What an attempt gives when it cannot be done yet. */
export const NOT_YET = Symbol('not yet');

/** On its last try, an attempt must give a result or throw. */
export type Attempt<T> = (isLastTry: boolean) => T | Promise<T> | typeof NOT_YET;

/** Requests that wait a moment for a browser to come back. They go on in the order in which they came. */
export class Holding {
  readonly #held = new Set<(isLastTry: boolean) => void>();

  hold<T>(attempt: Attempt<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const retry = (isLastTry: boolean) => {
        try {
          const result = attempt(isLastTry);
          if (result === NOT_YET) {
            timer ??= setTimeout(() => retry(true), relayLimits.holdMs);
            this.#held.add(retry);
            return;
          }
          resolve(result);
        } catch (error) {
          reject(error);
        }
        clearTimeout(timer);
        this.#held.delete(retry);
      };
      retry(false);
    });
  }

  retry(isLastTry = false): void {
    for (const retry of this.#held) retry(isLastTry);
  }
}
