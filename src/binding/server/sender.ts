import type { ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { closingOf } from './closing';

/** A socket takes this much at once, whether or not anyone reads it. */
const SMALL_BYTES = 16 * 1024;

/** Sends JSON straight to the socket, as a web `Response` would be read back through a stream. */
export class Sender {
  /** Oldest first. */
  readonly #unread = new Map<ServerResponse, number>();
  #unreadBytes = 0;

  constructor(private readonly maxUnreadBytes: number) {}

  send(response: ServerResponse, status: number, json: object, headers: Record<string, string>): Response {
    const body = Buffer.from(JSON.stringify(json));
    if (body.length > SMALL_BYTES) this.#track(response, body.length);
    response.writeHead(status, { ...headers, 'content-length': body.length, 'cache-control': 'no-store' });
    response.end(body);
    return RESPONSE_ALREADY_SENT;
  }

  /** Hangs up on the callers who have left their answers unread the longest, once those take too much memory. */
  #track(response: ServerResponse, bytes: number): void {
    const closed = closingOf(response);
    if (closed.aborted) return;
    for (const stalled of this.#unread.keys()) {
      if (this.#unreadBytes + bytes <= this.maxUnreadBytes) break;
      stalled.req.socket.destroy();
      this.#forget(stalled);
    }
    this.#unread.set(response, bytes);
    this.#unreadBytes += bytes;
    closed.addEventListener('abort', () => this.#forget(response));
  }

  #forget(response: ServerResponse): void {
    this.#unreadBytes -= this.#unread.get(response) ?? 0;
    this.#unread.delete(response);
  }
}
