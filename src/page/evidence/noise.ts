import { flatParent, isElement } from '../dom/tree';

/** Mutations closer together than this are one burst. */
const BURST_MS = 30;
const MEMORY_MS = 30_000;
const MOST_REPEATERS = 50;
const LEVELS_UP = 4;

/** Remembers which parts of the page change by themselves: clocks, carousels, feeds. */
export class Noise {
  readonly #bursts = new WeakMap<Node, { at: number; count: number }>();
  readonly #restyles = new WeakMap<Node, { at: number; before: number }>();
  readonly #repeaters: Node[] = [];
  readonly #since = performance.now();

  get ageMs(): number {
    return performance.now() - this.#since;
  }

  learn(records: MutationRecord[]): void {
    if (document.readyState === 'loading') return;
    const now = performance.now();
    for (const { target } of records) {
      const node = isElement(target) ? target : (flatParent(target) ?? target);
      const last = this.#bursts.get(node);
      if (!last || now - last.at > MEMORY_MS) this.#bursts.set(node, { at: now, count: 1 });
      else if (now - last.at > BURST_MS) {
        this.#bursts.set(node, { at: now, count: last.count + 1 });
        if (last.count === 1 && this.#repeaters.length < MOST_REPEATERS) this.#repeaters.push(node);
      }
    }
  }

  /** Takes over what another record has seen change again and again. */
  adopt(other: Noise): void {
    for (const node of other.#repeaters) this.#bursts.set(node, { at: performance.now(), count: 2 });
  }

  noteRestyles(records: MutationRecord[]): void {
    const at = performance.now();
    for (const { target, attributeName } of records) {
      const last =
        attributeName === 'style' ? (this.#restyles.get(target) ?? { at: Number.NEGATIVE_INFINITY }) : undefined;
      if (last && last.at !== at) this.#restyles.set(target, { at, before: last.at });
    }
  }

  /** Whether its inline style has been written twice in quick succession, and just now. */
  isRestyledWithin(element: Element, ms: number): boolean {
    const last = this.#restyles.get(element);
    return last !== undefined && performance.now() - last.at < ms && last.at - last.before < ms;
  }

  /** `nodes` are a changed node and its ancestors. The body counts only for what is directly in it. */
  isNoisy(nodes: Node[]): boolean {
    return nodes.slice(0, LEVELS_UP + 1).some((node, level) => {
      const bursts =
        level > 1 && (node === document.body || node === document.documentElement) ? undefined : this.#bursts.get(node);
      return bursts !== undefined && bursts.count > 1 && performance.now() - bursts.at < MEMORY_MS;
    });
  }
}
