// A process of its own, started by `throwaway.ts`. Its input ends when its starter dies, even by SIGKILL.
import { rm } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** A browser that was only just starting, or its crash reporter, can make the folder again before it ends. */
const PAUSES_MS = [0, 500, 2500];

const [folder] = process.argv.slice(2);
const browserPid = Number(await text(process.stdin));

try {
  // Except on Windows, the browser leads a process group, which holds its helpers too.
  if (browserPid > 0) process.kill(process.platform === 'win32' ? browserPid : -browserPid, 'SIGKILL');
} catch {
  // Chrome often ends by itself, when its pipe closes.
}
for (const pauseMs of PAUSES_MS) {
  await sleep(pauseMs);
  if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 10 });
}
