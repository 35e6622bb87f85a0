import type { Favour } from '../../messaging/frame';
import { Problem } from '../../protocol/problem';
import { nextTask, nextUrgentTask } from '../dom/tasks';
import type { Watch } from '../evidence/watch';
import type { Page } from '../page';

/** How long a widget gets to answer one input. */
export const REACTION_MS = 350;
const POLL_MS = 16;

/** One action's permission to touch the page. It ends on a cancel and at the deadline, however late we get to run. */
export class Stroke {
  /** Input that could have an effect has reached the page. */
  hasTouched = false;
  #isHalted = false;

  constructor(
    private readonly page: Page,
    readonly watch: Watch,
    private readonly notAfter: number,
    readonly ask: (favour: Favour) => Promise<void>,
  ) {}

  get remainingMs(): number {
    return this.notAfter - Date.now();
  }

  halt(): void {
    this.#isHalted = true;
  }

  /** Gives input whose effects are the action's. */
  act<T>(input: () => T): T {
    this.#check();
    this.hasTouched = true;
    this.watch.enter('action');
    return input();
  }

  /** Gives input that only comes along, such as the hover and focus of a click. Its effects prove nothing. */
  aside<T>(input: () => T): T {
    this.#check();
    this.watch.enter(this.watch.countsIncidentals ? 'action' : 'ambient');
    return input();
  }

  /** Lets the page react, as it could between a person's events. */
  breathe(): Promise<void> {
    return this.watch.isWorking ? nextTask() : nextUrgentTask();
  }

  /** Waits up to `ms` for `find` to give something, looking whenever the page stirs. */
  async until<T>(find: () => T | undefined | false, ms: number): Promise<T | undefined> {
    const end = Date.now() + ms;
    await nextTask();
    for (;;) {
      this.#check();
      this.page.graph.sync();
      const found = find();
      if (found || Date.now() >= end) return found || undefined;
      const stop = new AbortController();
      const stirred = new Promise<void>((resolve) => this.page.graph.listen({ stirred: resolve }, stop.signal));
      await Promise.race([stirred.then(nextTask), this.ask({ type: 'pause', ms: POLL_MS })]);
      stop.abort();
    }
  }

  /** Waits up to `ms` for the work that the input so far has started, or only until `isDone` holds. */
  async settle(ms: number, isDone?: () => unknown): Promise<void> {
    await this.until(() => isDone?.() || !this.watch.isSettling, ms);
  }

  #check(): void {
    if (this.#isHalted || this.watch.signal.aborted) throw new Problem('cancelled', 'The action was cancelled.');
    if (this.remainingMs < 0)
      throw new Problem('target_not_interactable', 'Time ran out before all input was given.', { reason: 'late' });
  }
}
