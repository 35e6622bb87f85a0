import type { Envelope } from './envelope';
import type { Fault } from './fault-error';

export const VERSION = '0.1';
export const PROFILE = 'web@0.1';
export const MEDIA_TYPE = 'application/uiap+json';

/** What an answer needs to know of the message that it answers. */
type Asked = { id?: string | undefined; sessionId?: string | undefined };

/** Writes envelopes in the name of one party. */
export class Author {
  /** It need only be unique, and loading `crypto` would slow each shell command. */
  readonly #prefix = Math.random().toString(36).slice(2);
  #count = 0;

  constructor(private readonly source: Envelope['source']) {}

  request(type: string, payload: object, sessionId?: string): Envelope {
    return this.#write('request', type, payload, { sessionId });
  }

  event(type: string, payload: object, sessionId: string): Envelope {
    return this.#write('event', type, payload, { sessionId });
  }

  response(asked: Asked, type: string, payload: object): Envelope {
    return this.#write('response', type, payload, asked);
  }

  error(asked: Asked, { code, message, detail }: Fault): Envelope {
    return this.#write('error', 'error', { code, message, detail }, asked);
  }

  #write(kind: Envelope['kind'], type: string, payload: object, asked: Asked): Envelope {
    return {
      uiap: VERSION,
      kind,
      type,
      id: `${this.#prefix}-${++this.#count}`,
      ts: new Date().toISOString(),
      source: this.source,
      sessionId: asked.sessionId,
      correlationId: asked.id,
      payload: payload as Envelope['payload'],
    };
  }
}
