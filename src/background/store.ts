import browser from 'webextension-polyfill';
import type { Store } from '../runtime/ports';

export function storeIn(area: 'session' | 'local'): Store {
  const storage = browser.storage[area];
  return {
    getAll: () => storage.get(null),
    set: (items) => storage.set(items),
    remove: (keys) => storage.remove(keys),
  };
}
