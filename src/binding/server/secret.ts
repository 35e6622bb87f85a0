import { hash, timingSafeEqual } from 'node:crypto';

// Digests have one length, so that comparing them tells nothing of a secret's.
const digestOf = (text: string) => hash('sha256', text, 'buffer');

/** A token or code that is compared in constant time. */
export class Secret {
  readonly #digest: Buffer;

  constructor(text: string) {
    this.#digest = digestOf(text);
  }

  equals(other: Secret): boolean {
    return timingSafeEqual(this.#digest, other.#digest);
  }
}
