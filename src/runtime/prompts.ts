import type { Prompt } from '../messaging/popup';
import { limits } from '../protocol/limits';
import { Problem } from '../protocol/problem';

export interface Answer {
  agreed: boolean;
  reason?: string | undefined;
  /** The sites that it allows stay allowed. */
  always?: boolean | undefined;
  byController?: boolean;
}

/** What waits for the person. Each prompt takes one answer. */
export class Prompts {
  readonly #open = new Map<string, { prompt: Prompt; point(): void; resolve(answer: Answer): void }>();

  constructor(private readonly onChange: () => void) {}

  list(): Prompt[] {
    return [...this.#open.values()].map(({ prompt }) => prompt);
  }

  /** Throws if no further prompt can be shown. */
  checkRoom(): void {
    if (this.#open.size < limits.pendingPrompts) return;
    const message = `${limits.pendingPrompts} requests are waiting for the person, which is the limit. Try again later.`;
    throw new Problem('cancelled', message, { reason: 'limit' });
  }

  /** Shows the prompt for as long as `wait` takes. `point` shows the person in the page what it is about. */
  async show<T>(prompt: Prompt, point: () => void, wait: (answer: Promise<Answer>) => Promise<T>): Promise<T> {
    this.checkRoom();
    const answer = new Promise<Answer>((resolve) => this.#open.set(prompt.id, { prompt, point, resolve }));
    this.onChange();
    try {
      return await wait(answer);
    } finally {
      this.#open.delete(prompt.id);
      this.onChange();
    }
  }

  point(id: string): void {
    this.#open.get(id)?.point();
  }

  /** Returns whether the prompt was still open. */
  answer(id: string, answer: Answer): boolean {
    this.#open.get(id)?.resolve(answer);
    return this.#open.delete(id);
  }
}
