import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '../../dist/cli/find-browser.js';

/** The browser that UIAP Bridge runs in, so that the peers run in it too. */
export const executablePath = await findBrowser('chrome');

export const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** A folder for all that a peer writes, and an environment in which it is the home. */
export async function scratchHome() {
  const folder = await mkdtemp(join(tmpdir(), 'bench-'));
  return {
    folder,
    env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder },
    remove: () => rm(folder, { recursive: true, force: true, maxRetries: 10 }),
  };
}
