import type { ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import { homeFolder } from './folders';
import { builtPath } from './package-files';

/** Runs a file of the built command on this config folder, in a process that outlives this one. */
export function spawnDetached(file: string, args: string[] = [], stderr: number | 'ignore' = 'ignore'): ChildProcess {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const child = spawn(process.execPath, [builtPath('cli', file), ...args], {
    // Windows cannot remove a folder that is some program's working directory. This one is in use anyway.
    cwd: dirname(process.execPath),
    env: { ...process.env, UIAP_BRIDGE_HOME: homeFolder() },
    stdio: ['ignore', 'ignore', stderr],
    detached: true,
    windowsHide: true,
  });
  child.unref();
  return child;
}
