import { overLimit } from '../binding/server/refusal';
import { relayLimits } from './limits';

const { requestsPerSecond, requestBurst, openRequestsPerSession } = relayLimits;

/** One session's requests: how fast they come, and how many wait for an answer. */
export class Traffic {
  #open = 0;
  #credit: number = requestBurst;
  #creditedAt = Date.now();

  /** Counts a request until `leave`, or throws a refusal. */
  enter(): void {
    const now = Date.now();
    const earned = (Math.max(0, now - this.#creditedAt) * requestsPerSecond) / 1000;
    this.#credit = Math.min(requestBurst, this.#credit + earned);
    this.#creditedAt = now;
    if (this.#credit < 1) {
      throw overLimit('requestsPerSecond', `A session may send at most ${requestsPerSecond} requests a second.`);
    }
    if (this.#open >= openRequestsPerSession) {
      const message = `At most ${openRequestsPerSession} requests of a session can wait for an answer.`;
      throw overLimit('openRequestsPerSession', message);
    }
    this.#credit--;
    this.#open++;
  }

  leave(): void {
    this.#open--;
  }
}
