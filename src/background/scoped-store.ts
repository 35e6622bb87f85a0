import type { Store } from '../runtime/ports';

/** The part of a store whose keys start with `scope`. */
export function scoped(store: Store, scope: string): Store {
  const prefix = `${scope}/`;
  return {
    async getAll() {
      const own = Object.entries(await store.getAll()).filter(([key]) => key.startsWith(prefix));
      return Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value]));
    },
    set: (items) => store.set(Object.fromEntries(Object.entries(items).map(([key, value]) => [prefix + key, value]))),
    remove: (keys) => store.remove(keys.map((key) => prefix + key)),
  };
}

export async function empty(store: Store): Promise<void> {
  await store.remove(Object.keys(await store.getAll()));
}
