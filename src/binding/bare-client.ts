import { createParser } from 'eventsource-parser';
import { Author, MEDIA_TYPE } from '../protocol/author';
import type { Envelope } from '../protocol/envelope';
import type { FaultPayload } from '../protocol/fault';
import { Fault } from '../protocol/fault-error';
import { messageOf } from '../protocol/problem';
import { type BindingPaths, defaultPaths, fillPath } from './paths';
import type { HttpRequest, HttpResponse, Transport } from './transport';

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
  /** Takes each event that is no valid envelope. Without it, such an event breaks the stream. */
  onUnreadable?(data: string, cursor: string | undefined, fault: Fault): void;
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

/**
 * An `http@0.1` client, but for how it reaches the network and checks an envelope: a shell command has no time to
 * load `fetch` or Zod. It never repeats a request by itself (HB §9.5).
 */
export class BareClient {
  readonly #config: Required<BindingConfig>;

  constructor(
    config: BindingConfig,
    private readonly transport: Transport,
    private readonly check: (value: unknown) => Envelope,
  ) {
    this.#config = {
      baseUrl: config.baseUrl.replace(/\/+$/, ''),
      token: config.token,
      sessionPath: config.sessionPath ?? defaultPaths.sessionPath,
      messagePathTemplate: config.messagePathTemplate ?? defaultPaths.messagePathTemplate,
      eventStreamPathTemplate: config.eventStreamPathTemplate ?? defaultPaths.eventStreamPathTemplate,
    };
  }

  /** Posts to the message's session, or to the sessions path if it has none. The answer may be an `error`. */
  send(message: Envelope, signal?: AbortSignal): Promise<Envelope> {
    return this.sendJson(JSON.stringify(message), message.sessionId, signal);
  }

  /** Like `send`, for an envelope that is already serialised. */
  async sendJson(body: string, sessionId: string | undefined, signal?: AbortSignal): Promise<Envelope> {
    const { sessionPath, messagePathTemplate } = this.#config;
    const path = sessionId === undefined ? sessionPath : fillPath(messagePathTemplate, encodeURIComponent(sessionId));
    const headers = { 'content-type': MEDIA_TYPE };
    const text = await textOf(await this.#request(path, { method: 'POST', headers, body, signal }));
    // HB §6.1 advises against an empty 202 or 204, but allows it.
    if (!text.trim()) return new Author({ role: 'bridge', id: 'binding' }).response({ sessionId }, 'x.ack', {});
    return this.#read(text);
  }

  /** Asks one of the relay's own routes, which give plain JSON. */
  async getJson(path: string, signal?: AbortSignal): Promise<unknown> {
    return JSON.parse(await textOf(await this.#request(path, { method: 'GET', headers: {}, signal })));
  }

  /** Reads a session's events until the server ends the stream. Rejects if it is refused, breaks or is aborted. */
  async listen(sessionId: string, options: ListenOptions): Promise<void> {
    const { cursor, signal, onOpen, onActivity } = options;
    const path = fillPath(this.#config.eventStreamPathTemplate, encodeURIComponent(sessionId));
    const headers = { accept: 'text/event-stream', ...(cursor && { 'last-event-id': cursor }) };
    const response = await this.#request(path, { method: 'GET', headers, signal });
    onOpen?.();
    const parser = createParser({
      onEvent: ({ event = 'message', data, id }) => {
        if (event === 'uiap' || event === 'message') this.#take(data, id, options);
      },
    });
    await response.read((text) => {
      onActivity?.();
      parser.feed(text);
    });
  }

  #take(data: string, cursor: string | undefined, { onEvent, onUnreadable }: ListenOptions): void {
    let event: Envelope;
    try {
      event = this.#read(data);
    } catch (error) {
      if (!onUnreadable) throw error;
      onUnreadable(data, cursor, Fault.from(error));
      return;
    }
    onEvent(event, cursor);
  }

  #read(text: string): Envelope {
    try {
      return this.check(JSON.parse(text));
    } catch (error) {
      throw error instanceof SyntaxError ? new Fault('invalid_message', `Expected JSON: ${messageOf(error)}`) : error;
    }
  }

  async #request(path: string, request: Omit<HttpRequest, 'url'>): Promise<HttpResponse> {
    const { baseUrl, token } = this.#config;
    const headers = { ...request.headers, authorization: `Bearer ${token}` };
    const response = await this.transport({ ...request, url: baseUrl + path, headers });
    if (response.status >= 200 && response.status < 300) return response;
    const reason = await textOf(response)
      .then((text) => faultOf(this.#read(text)).message)
      .catch(() => response.statusText);
    throw new TransportError(response.status, reason);
  }
}

/** The payload of an answer, or the fault that an `error` stands for, thrown. */
export function payloadOf(answer: Envelope): Envelope['payload'] {
  if (answer.kind === 'error') throw faultOf(answer);
  return answer.payload;
}

/** Another server may have codes of its own, or leave out the message. */
function faultOf({ payload }: Envelope): Fault {
  const { code = 'internal_error', message = code, detail } = payload as Partial<FaultPayload>;
  return new Fault(code, String(message), detail);
}

async function textOf(response: HttpResponse): Promise<string> {
  let whole = '';
  await response.read((text) => {
    whole += text;
  });
  return whole;
}
