import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 25;

/** The first value of `probe` that is truthy. A probe that throws is tried again. */
export async function until<T>(what: string, probe: () => T | Promise<T>, withinMs = 90_000): Promise<NonNullable<T>> {
  let cause: unknown;
  for (const end = Date.now() + withinMs; Date.now() < end; await sleep(POLL_MS)) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Waited ${withinMs} ms in vain for ${what}`, { cause });
}
