import type { WorkKind } from '../../messaging/world';

/** With evidence in hand, only timers due this soon after the input, or after a reply, are awaited. */
const FOLLOW_UP_MS = 300;
/** With evidence in hand, nothing is awaited for longer than this. A long poll never ends. */
const LONGEST_SETTLING_MS = 3000;

/** The timers, frames, messages and requests that an action has started and that have not ended. */
export class PendingWork {
  readonly #work = new Map<number, { kind: WorkKind; due: number }>();
  #dispatchedAt = performance.now();
  #horizon = this.#dispatchedAt + FOLLOW_UP_MS;
  /** The action sent something to a socket or worker, so an untraced change is to be expected. */
  expectsAnswer = false;

  dispatched(): void {
    this.#dispatchedAt = performance.now();
    this.#horizon = this.#dispatchedAt + FOLLOW_UP_MS;
  }

  started(id: number, kind: WorkKind, delayMs: number): void {
    this.#work.set(id, { kind, due: performance.now() + delayMs });
    this.expectsAnswer ||= kind === 'answer';
  }

  ended(id: number): void {
    if (this.#work.get(id)?.kind === 'request') this.#horizon = performance.now() + FOLLOW_UP_MS;
    this.#work.delete(id);
  }

  get isWorking(): boolean {
    return this.#work.size > 0;
  }

  get isSettling(): boolean {
    const now = performance.now();
    if (now - this.#dispatchedAt > LONGEST_SETTLING_MS) return false;
    for (const { kind, due } of this.#work.values()) {
      if (kind === 'request' || (kind === 'timer' && due <= this.#horizon)) return true;
      if (now < this.#horizon && (kind === 'task' || kind === 'answer' || (kind === 'frame' && !document.hidden)))
        return true;
    }
    return false;
  }

  get isThrottled(): boolean {
    return document.hidden && [...this.#work.values()].some(({ kind }) => kind === 'timer' || kind === 'frame');
  }
}
