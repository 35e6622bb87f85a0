import { overLimit } from './refusal';

/** An ordinary request needs no more, so large ones never crowd out a ping or a cancel. */
const FREE_BYTES = 8 * 1024;

export interface Claim {
  /** Throws a refusal if the room is full. */
  growTo(bytes: number): void;
  release(): void;
}

/** The memory that all requests share, from their first byte until they are answered. */
export class BodyRoom {
  #used = 0;

  constructor(private readonly bytes: number) {}

  claim(): Claim {
    let held = 0;
    return {
      growTo: (bytes) => {
        const more = bytes - FREE_BYTES - held;
        if (more <= 0) return;
        if (this.#used + more > this.bytes) {
          const message = `Requests in progress may hold at most ${this.bytes} bytes. Send large ones one at a time.`;
          throw overLimit('openBodyBytes', message);
        }
        this.#used += more;
        held += more;
      },
      release: () => {
        this.#used -= held;
        held = 0;
      },
    };
  }
}
