import type { ServerResponse } from 'node:http';
import type { EventLog } from './event-log';

const WRITE_BYTES = 64 * 1024;
const HEARTBEAT = ': heartbeat\n\n';

/** Serves `log` from `position` on as SSE (HB §6.2), no faster than the reader takes it. */
export function streamEvents(response: ServerResponse, log: EventLog, position: number, heartbeatMs: number): void {
  let isScheduled = false;
  const canWrite = () => !response.writableNeedDrain && !response.writableEnded && !response.destroyed;

  function writeNewEvents(): void {
    isScheduled = false;
    while (canWrite()) {
      const frames = log.read(position, WRITE_BYTES);
      // A reader that fell behind the log is cut off, and gets 410 when it comes back.
      if (!frames || (frames.length === 0 && log.closed)) response.end();
      if (!frames?.length) return;
      position += frames.length;
      response.write(frames.join(''));
    }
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
  response.on('close', () => {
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
