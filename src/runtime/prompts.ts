import type { Prompt } from '../messaging/popup';

export interface Answer {
  agreed: boolean;
  reason?: string | undefined;
}

/** What waits for the person. Each prompt takes one answer. */
export class Prompts {
  readonly #open = new Map<string, { prompt: Prompt; resolve(answer: Answer): void }>();

  constructor(private readonly onChange: () => void) {}

  list(): Prompt[] {
    return [...this.#open.values()].map(({ prompt }) => prompt);
  }

  /** Shows the prompt for as long as `wait` takes. */
  async show<T>(prompt: Prompt, wait: (answer: Promise<Answer>) => Promise<T>): Promise<T> {
    const answer = new Promise<Answer>((resolve) => this.#open.set(prompt.id, { prompt, resolve }));
    this.onChange();
    try {
      return await wait(answer);
    } finally {
      this.#open.delete(prompt.id);
      this.onChange();
    }
  }

  /** Returns whether the prompt was still open. */
  answer(id: string, answer: Answer): boolean {
    this.#open.get(id)?.resolve(answer);
    return this.#open.delete(id);
  }
}
