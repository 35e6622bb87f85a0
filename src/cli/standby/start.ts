import { statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { homeFolder } from '../../home/folders';
import { namedRelay } from '../../home/locate';
import { builtPath } from '../../home/package-files';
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
    process
      .getBuiltinModule('node:child_process')
      .spawn(process.execPath, [builtPath('cli', 'standby.js')], {
        // Windows cannot remove a folder that is some program's working directory.
        cwd: tmpdir(),
        env: { ...process.env, UIAP_BRIDGE_HOME: homeFolder() },
        stdio: 'ignore',
        detached: true,
        windowsHide: true,
      })
      .on('error', () => {});
  } catch {
    // A sandbox may forbid the folder. Each command then runs by itself.
  }
}
