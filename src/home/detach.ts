import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeHomeFolder } from './files';
import { homeFolder } from './folders';
import { spawnDetached } from './spawn-detached';
import { NoRelayError } from './user-error';

const START_TIMEOUT_MS = 30_000;
const POLL_MS = 30;

/**
 * Starts `uiap-bridge serve` apart from this process, and waits until `find` sees a relay. Of two that start at once,
 * one gets the port and the other ends, so both callers find the same.
 */
export async function startDetached<T>(find: () => Promise<T | undefined>, flags: string[] = []): Promise<T> {
  makeHomeFolder();
  const logPath = join(homeFolder(), 'relay.log');
  const log = openSync(logPath, 'w', 0o600);
  const child = spawnDetached('main.js', ['serve', ...flags], log);
  closeSync(log);
  let failure: Error | undefined;
  child.on('error', (error) => {
    failure = error;
  });

  for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const hadEnded = failure || child.exitCode !== null || child.signalCode !== null;
    const relay = await find();
    if (relay) return relay;
    if (hadEnded) break;
  }
  const reason = failure?.message ?? /^error: (.*)$/m.exec(readFileSync(logPath, 'utf8'))?.[1];
  throw new NoRelayError(reason ?? `The relay did not start. See ${logPath}, or run "uiap-bridge serve".`);
}
