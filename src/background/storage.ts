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

/** Chrome lets content scripts at `storage.local` unless told otherwise, and they share a process with the page. */
export async function hideFromContentScripts(): Promise<void> {
  const area = browser.storage.local as { setAccessLevel?(options: { accessLevel: string }): Promise<void> };
  await area.setAccessLevel?.({ accessLevel: 'TRUSTED_CONTEXTS' }).catch(() => {});
}
