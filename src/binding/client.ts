import { createParser } from 'eventsource-parser';
import { type Envelope, MEDIA_TYPE, parseEnvelope } from '../protocol/envelope';
import { Fault, faultPayload, parse } from '../protocol/fault';
import { type BindingPaths, defaultPaths, fillPath } from './paths';

export interface BindingConfig extends Partial<BindingPaths> {
  baseUrl: string;
  token: string;
}

export interface ListenOptions {
  /** The stream goes on after this cursor. Without one, it starts at the oldest event that the server keeps. */
  cursor?: string | undefined;
  signal: AbortSignal;
  /** Called before any event. */
  onOpen?(): void;
  onEvent(event: Envelope, cursor: string | undefined): void;
  /** Called whenever bytes arrive, heartbeats included. */
  onActivity?(): void;
}

/** The server refused a request before reading it as UIAP (HB §7). */
export class TransportError extends Error {
  constructor(
    readonly status: number,
    reason: string,
  ) {
    super(`HTTP ${status}: ${reason}`);
  }
}

/** An `http@0.1` client. It never repeats a request by itself (HB §9.5). */
export class BindingClient {
  readonly #config: Required<BindingConfig>;

  constructor(config: BindingConfig) {
    this.#config = { ...defaultPaths, ...config, baseUrl: config.baseUrl.replace(/\/+$/, '') };
  }

  /** Posts to the message's session, or to the sessions path if it has none. The answer may be an `error`. */
  send(message: Envelope, signal?: AbortSignal): Promise<Envelope> {
    return this.sendJson(JSON.stringify(message), message.sessionId, signal);
  }

  /** Like `send`, for an envelope that is already serialised. */
  async sendJson(body: string, sessionId: string | undefined, signal?: AbortSignal): Promise<Envelope> {
    const { sessionPath, messagePathTemplate } = this.#config;
    const path = sessionId === undefined ? sessionPath : fillPath(messagePathTemplate, encodeURIComponent(sessionId));
    const response = await this.#fetch(path, { 'content-type': MEDIA_TYPE }, { method: 'POST', body, signal });
    return parseEnvelope(await response.json());
  }

  /** Reads a session's events until the server ends the stream. Rejects if it is refused, breaks or is aborted. */
  async listen(sessionId: string, options: ListenOptions): Promise<void> {
    const { cursor, signal } = options;
    const path = fillPath(this.#config.eventStreamPathTemplate, encodeURIComponent(sessionId));
    const headers = { accept: 'text/event-stream', ...(cursor && { 'last-event-id': cursor }) };
    const { body, status } = await this.#fetch(path, headers, { signal });
    if (!body) throw new TransportError(status, 'the event stream has no body');
    options.onOpen?.();
    await readEvents(body, options);
  }

  async #fetch(path: string, headers: Record<string, string>, request: RequestInit): Promise<Response> {
    const { baseUrl, token } = this.#config;
    const init = {
      ...request,
      headers: { ...headers, authorization: `Bearer ${token}` },
      // Firefox otherwise stalls a second request for a stream that is still open.
      cache: 'no-store',
      credentials: 'omit',
      redirect: 'error',
    } as const;
    const response = await fetch(baseUrl + path, init);
    if (response.ok) return response;
    const reason = await response
      .json()
      .then((body) => faultOf(parseEnvelope(body)).message)
      .catch(() => response.statusText);
    throw new TransportError(response.status, reason);
  }
}

/** The payload of an answer, or the fault that an `error` stands for, thrown. */
export function payloadOf(answer: Envelope): Envelope['payload'] {
  if (answer.kind === 'error') throw faultOf(answer);
  return answer.payload;
}

function faultOf(error: Envelope): Fault {
  const { code, message, detail } = parse(faultPayload, error.payload, 'payload', 'invalid_message');
  return new Fault(code, message, detail);
}

async function readEvents(body: ReadableStream<Uint8Array>, { onEvent, onActivity }: ListenOptions): Promise<void> {
  const parser = createParser({
    onEvent({ event = 'uiap', data, id }) {
      if (event === 'uiap') onEvent(parseEnvelope(JSON.parse(data)), id);
    },
  });
  const decoder = new TextDecoder();
  const reader = body.getReader();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      onActivity?.();
      parser.feed(decoder.decode(chunk.value, { stream: true }));
    }
  } finally {
    await reader.cancel();
  }
}
