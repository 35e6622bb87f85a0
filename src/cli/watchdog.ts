// A process of its own, started by `throwaway.ts`. Its input ends when its starter dies, even by SIGKILL.
import { rm } from 'node:fs/promises';
import { text } from 'node:stream/consumers';

const [folder] = process.argv.slice(2);
const browserPid = Number(await text(process.stdin));

try {
  // Except on Windows, the browser leads a process group, which holds its helpers too.
  if (browserPid > 0) process.kill(process.platform === 'win32' ? browserPid : -browserPid, 'SIGKILL');
} catch {
  // Chrome often ends by itself, when its pipe closes.
}
if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 10 });
