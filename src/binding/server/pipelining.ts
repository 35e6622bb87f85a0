import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

const MAX_DEPTH = 256;

const depths = new WeakMap<Socket, number>();
const isFull = (socket: Socket) => (depths.get(socket) ?? 0) >= MAX_DEPTH;

/** Stops reading a connection that is far ahead of its answers, so that its caller is slowed and not refused. */
export function pacePipelining({ socket }: IncomingMessage, response: ServerResponse): void {
  // Node resumes a connection by itself at the end of each request.
  if (!depths.has(socket)) socket.on('resume', () => isFull(socket) && socket.pause());
  depths.set(socket, (depths.get(socket) ?? 0) + 1);
  if (isFull(socket)) socket.pause();
  response.on('finish', () => {
    const wasFull = isFull(socket);
    depths.set(socket, (depths.get(socket) ?? 1) - 1);
    if (wasFull && !isFull(socket)) socket.resume();
  });
}
