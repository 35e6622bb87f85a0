import type { Cause, WorkKind } from '../../messaging/world';
import { afterTask } from '../dom/tasks';
import { fromWorld } from './channel';

/** Something that the page has scheduled, with the cause that it inherits. */
export interface Work {
  /** Call first thing in its callback. */
  resume(): void;
  end(): void;
}

/**
 * Follows an action through the page's callbacks. Promise jobs cannot be hooked, so a cause lasts until
 * the task that entered it is over.
 */
export class Trace {
  /** Which action is followed, or 0. */
  #current = 0;
  #count = 0;
  #cause: Cause = 'untraced';
  #entries = 0;

  get isOn(): boolean {
    return this.#current !== 0;
  }

  get isForAction(): boolean {
    return this.#cause === 'action';
  }

  turn(on: boolean): void {
    this.#current = on ? ++this.#count : 0;
    this.#cause = 'untraced';
  }

  enter(cause: Cause): void {
    if (!this.isOn) return;
    const entry = ++this.#entries;
    this.#become(cause);
    if (cause !== 'untraced') afterTask(() => entry === this.#entries && this.#become('untraced'));
  }

  /** `older` is the cause that the callback has if it was scheduled before the action. */
  schedule(kind: WorkKind, delayMs = 0, older: Cause = 'ambient'): Work {
    const trace = this.#current;
    const cause = this.#cause;
    let id = cause === 'action' ? ++this.#count : 0;
    if (id) fromWorld.send({ type: 'started', id, kind, delayMs });
    return {
      resume: () => this.enter(trace === this.#current ? cause : older),
      end() {
        // Only after the task, so that what its promise jobs start is known first.
        const ended = id;
        if (ended) afterTask(() => fromWorld.send({ type: 'ended', id: ended }));
        id = 0;
      },
    };
  }

  #become(cause: Cause): void {
    if (cause === this.#cause) return;
    this.#cause = cause;
    fromWorld.send({ type: 'cause', cause });
  }
}
