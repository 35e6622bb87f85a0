export const never = () => new Promise<never>(() => {});

/** What runs until it is killed: a background, or a relay. */
export interface Life {
  isAlive: boolean;
}

/** All the chance in one schedule. Each `hop` is a place where the code awaits the world, and where a fault may strike. */
export class Fate {
  #state: number;
  #strikes = new Map<number, () => void>();
  hops = 0;

  constructor(
    seed: number,
    readonly trace: (line: string) => void,
  ) {
    this.#state = Math.imul(seed, 0x9e3779b1) | 1;
  }

  /** Xorshift. */
  below(bound: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * bound);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  uuid(): string {
    const hex = () => (this.below(2 ** 24) + 2 ** 24).toString(16).slice(1);
    return `${hex()}-${hex()}-${hex()}${hex()}`;
  }

  strikeAt(hop: number, strike: () => void): void {
    while (this.#strikes.has(hop)) hop++;
    this.#strikes.set(hop, strike);
  }

  calm(): void {
    this.#strikes.clear();
  }

  hop(what: string, arrive: () => void, ms = this.oneIn(40) ? this.below(300) : this.below(3)): void {
    setTimeout(() => {
      this.#strikes.get(++this.hops)?.();
      this.trace(what);
      arrive();
    }, ms);
  }

  /** Hops that keep their order, as a port's or a socket's do. */
  lane(): (what: string, arrive: () => void) => void {
    const waiting: [string, () => void][] = [];
    const next = () => {
      const [what, arrive] = waiting[0] as [string, () => void];
      this.hop(what, () => {
        arrive();
        waiting.shift();
        if (waiting.length > 0) next();
      });
    };
    return (what, arrive) => waiting.push([what, arrive]) === 1 && next();
  }
}
