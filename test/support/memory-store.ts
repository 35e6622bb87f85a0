import type { Store } from '../../src/runtime/ports';

/** Keeps only what JSON would, as the browser's storage does. */
export class MemoryStore implements Store {
  constructor(readonly items: Record<string, unknown> = {}) {}

  /** What a new background would find, out of the old one's reach. */
  copy(): MemoryStore {
    return new MemoryStore(structuredClone(this.items));
  }

  async getAll() {
    return structuredClone(this.items);
  }

  async set(items: Record<string, unknown>) {
    Object.assign(this.items, JSON.parse(JSON.stringify(items)));
  }

  async remove(keys: string[]) {
    for (const key of keys) delete this.items[key];
  }
}
