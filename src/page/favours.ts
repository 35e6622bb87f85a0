import type { Favour, Notice } from '../messaging/frame';
import type { RuntimeError } from '../protocol/action';
import { Problem } from '../protocol/problem';

/** What a document has asked the background to do, and is waiting for. */
export class Favours {
  readonly #waiting = new Map<number, (error?: RuntimeError) => void>();
  #count = 0;

  constructor(private readonly tell: (notice: Notice) => void) {}

  ask(favour: Favour): Promise<void> {
    return new Promise((resolve, reject) => {
      const favourId = ++this.#count;
      this.#waiting.set(favourId, (error) => (error ? reject(Problem.of(error)) : resolve()));
      this.tell({ type: 'favour', favourId, favour });
    });
  }

  settle(favourId: number, error?: RuntimeError): void {
    this.#waiting.get(favourId)?.(error);
    this.#waiting.delete(favourId);
  }

  settleAll(): void {
    for (const favourId of this.#waiting.keys()) this.settle(favourId);
  }
}
