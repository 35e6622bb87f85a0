import { type ChildProcess, spawn } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { lstat, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtPath } from '../home/package-files';

const PREFIX = 'uiap-';
const OWNER_FILE = 'owner.json';
const FORMAT = 1;

export interface Throwaway {
  folder: string;
  /** To be called once the browser has ended. */
  remove(): Promise<void>;
}

/** A temporary folder. Neither it nor a browser whose profile is in it outlives this process, however that ends. */
export async function makeThrowaway(): Promise<Throwaway> {
  await clearLeftovers();
  const folder = await mkdtemp(join(tmpdir(), PREFIX));
  await writeFile(join(folder, OWNER_FILE), JSON.stringify({ format: FORMAT, pid: process.pid, host: hostname() }));

  const watchdog = spawn(process.execPath, [builtPath('cli', 'watchdog.js'), folder], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  // Without a watchdog, all still works but for the clean-up after a kill.
  const watchdogEnded = once(watchdog, 'exit').catch(() => {});
  watchdog.stdin.on('error', () => {});

  // Puppeteer tells the browser's process only once it has started, and we may be killed before that.
  function onChild(message: unknown): void {
    const child = (message as { process: ChildProcess }).process;
    child.once('spawn', () => {
      if (child === watchdog || !child.spawnargs.some((argument) => argument.includes(folder))) return;
      unsubscribe('child_process', onChild);
      watchdog.stdin.write(String(child.pid));
    });
  }
  subscribe('child_process', onChild);

  return {
    folder,
    async remove() {
      unsubscribe('child_process', onChild);
      try {
        await removeFolder(folder);
      } finally {
        watchdog.kill();
        await watchdogEnded;
      }
    },
  };
}

/** Removes what a power cut left, or a kill that hit the watchdog too. */
async function clearLeftovers(): Promise<void> {
  const folders = (await readdir(tmpdir())).filter((name) => name.startsWith(PREFIX));
  // Whatever cannot be read or removed is not ours.
  await Promise.allSettled(
    folders.map((name) => join(tmpdir(), name)).map(async (path) => (await isAbandoned(path)) && removeFolder(path)),
  );
}

async function isAbandoned(folder: string): Promise<boolean> {
  const stats = await lstat(folder);
  if (!stats.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return false;
  const { format, pid, host } = JSON.parse(await readFile(join(folder, OWNER_FILE), 'utf8'));
  // A container may share this folder, and its process ids mean nothing here.
  return format === FORMAT && host === hostname() && hasEnded(pid);
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 10 });
}
