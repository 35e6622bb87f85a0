import { statSync, writeFileSync } from 'node:fs';
import { namedRelay } from '../../home/locate';
import { spawnDetached } from '../../home/spawn-detached';
import { cardPath } from './contract';

/** Two agents with relays of their own would otherwise replace each other's at every command. */
const LEAST_GAP_MS = 5000;

/** Has a process stand by for the next commands, where that is allowed. */
export function startStandby(): void {
  // Whom TLS trusts is settled when a process starts.
  if (namedRelay()?.baseUrl.startsWith('https:')) return;
  try {
    const lastStart = statSync(cardPath(), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Math.abs(Date.now() - lastStart) < LEAST_GAP_MS) return;
    writeFileSync(cardPath(), '', { mode: 0o600 });
    spawnDetached('standby.js').on('error', () => {});
  } catch {
    // A sandbox may forbid the folder. Each command then runs by itself.
  }
}
