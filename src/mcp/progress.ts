import type { ServerContext } from '@modelcontextprotocol/server';

/** Well within the minute after which clients give up on a silent call. */
const REPEAT_MS = 2000;

/** Tells the client what a call is waiting for, at once and then again and again, if it asked for progress. */
export function reportProgress({ mcpReq }: ServerContext): { onWait(note: string): void; stop(): void } {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { onWait() {}, stop() {} };
  let [progress, message, isOver] = [0, 'Waiting for the page', false];
  function send(): void {
    const params = { progressToken, progress: ++progress, message };
    if (!isOver) mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  }
  const timer = setInterval(send, REPEAT_MS);
  return {
    onWait(note) {
      message = note;
      send();
    },
    stop() {
      isOver = true;
      clearInterval(timer);
    },
  };
}
