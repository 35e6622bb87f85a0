import type { ServerResponse } from 'node:http';

/** Aborts when nothing more can be sent in `response`. */
export function closingOf(response: ServerResponse): AbortSignal {
  const { socket } = response.req;
  if (socket.destroyed) return AbortSignal.abort();
  const closing = new AbortController();
  const close = () => {
    socket.off('close', close);
    closing.abort();
  };
  response.once('close', close);
  // A pipelined response that still waits for its turn is not told when the connection ends.
  socket.setMaxListeners(0).once('close', close);
  return closing.signal;
}
