import type { ServerResponse } from 'node:http';
import type { EventLog } from './event-log';

const WRITE_BYTES = 64 * 1024;
const HEARTBEAT = ': heartbeat\n\n';

export interface StreamOptions {
  log: EventLog;
  position: number;
  heartbeatMs: number;
  closed: AbortSignal;
}

/** Serves `log` from `position` on as SSE (HB §6.2), no faster than the reader takes it. */
export function streamEvents(response: ServerResponse, { log, position, heartbeatMs, closed }: StreamOptions): void {
  if (closed.aborted) return;
  let isScheduled = false;
  let lastWriteFrom = position;
  const canWrite = () => !response.writableNeedDrain && !response.writableEnded && !response.destroyed;

  function writeNewEvents(): void {
    isScheduled = false;
    while (canWrite()) {
      const frames = log.read(position, WRITE_BYTES);
      // A reader that fell behind the log is cut off, and gets 410 when it comes back.
      if (!frames || (frames.length === 0 && log.closed)) response.end();
      if (!frames?.length) return;
      lastWriteFrom = position;
      position += frames.length;
      // A large frame is not copied, so that it takes memory once however many read it.
      const last = frames.at(-1);
      const large = last && last.length > WRITE_BYTES ? frames.pop() : undefined;
      if (frames.length > 0) response.write(Buffer.concat(frames));
      if (large) response.write(large);
    }
    // Or a stalled reader would hold on to frames that the log has let go.
    if (response.writableLength > 0 && log.hasLost(lastWriteFrom)) response.destroy();
  }

  // After the promise jobs: a batch's events share one write, and follow the answers that came with them.
  const unwatch = log.watch(() => {
    if (!isScheduled) process.nextTick(writeNewEvents);
    isScheduled = true;
  });
  const heartbeat = setInterval(() => {
    if (canWrite()) response.write(HEARTBEAT);
    // Or a stalled reader would keep an ended session's log alive.
    else if (log.closed) response.destroy();
  }, heartbeatMs);
  response.on('drain', writeNewEvents);
  closed.addEventListener('abort', () => {
    unwatch();
    clearInterval(heartbeat);
  });

  response.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  });
  // Firefox reports a response only once some of its body has come.
  response.write(HEARTBEAT);
  writeNewEvents();
}
