import type { Store } from '../../src/runtime/ports';
import type { Fate, Life } from './fate';

/** One area of the extension's storage. A write that is under way when its background dies may or may not land. */
export class Disk {
  items = new Map<string, string>();
  isFull = false;

  constructor(private readonly fate: Fate) {}

  storeFor(life: Life): Store {
    const [there, back] = [this.fate.lane(), this.fate.lane()];
    let isCut = false;
    const call = <T>(what: string, work: () => T) =>
      new Promise<T>((resolve, reject) => {
        if (!life.isAlive) return;
        there(what, () => {
          isCut ||= !life.isAlive && this.fate.oneIn(2);
          if (isCut) return;
          const isRefused = this.isFull && what.startsWith('set');
          const value = isRefused ? undefined : work();
          back(`${what} done`, () => life.isAlive && (isRefused ? reject(new Error('Quota')) : resolve(value as T)));
        });
      });
    return {
      getAll: () =>
        call('get', () => Object.fromEntries([...this.items].sort().map(([key, json]) => [key, JSON.parse(json)]))),
      set: (items) => {
        const frozen = Object.entries(items).map(([key, value]) => [key, JSON.stringify(value)] as const);
        return call(`set ${frozen.map(([key, json]) => `${key} ${/"stage":"(\w+)/.exec(json)?.[1] ?? ''}`)}`, () => {
          for (const [key, json] of frozen) this.items.set(key, json);
        });
      },
      remove: (keys) =>
        call('remove', () => {
          for (const key of keys) this.items.delete(key);
        }),
    };
  }
}
