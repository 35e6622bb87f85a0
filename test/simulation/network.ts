import type { Endpoint } from '../../src/binding/server/endpoint';
import { streamEvents } from '../../src/binding/server/event-stream';
import { type HttpRequest, type HttpResponse, NotSentError, type Transport } from '../../src/binding/transport';
import { Author } from '../../src/protocol/envelope';
import { Fault } from '../../src/protocol/fault';
import { type Fate, type Life, never } from './fate';

export const HEARTBEAT_MS = 15_000;
export const MISHAPS = ['lost request', 'lost answer', 'doubled request', 'late request', 'late answer'] as const;

export interface Server extends Life {
  endpoint: Pick<Endpoint, 'answer' | 'events'>;
}

interface Connection {
  server: Server;
  client: Life;
  isStream: boolean;
  isSilent: boolean;
  cut(): void;
}

const author = new Author({ role: 'bridge', id: 'network' });

function answerWith(status: number, body: object): HttpResponse {
  return { status, statusText: '', read: async (onText) => onText(JSON.stringify(body)) };
}

/** The way from one kind of client to its server: HTTP without sockets. */
export class Network {
  readonly #connections = new Set<Connection>();
  /** They befall the next POSTs. */
  readonly mishaps: (typeof MISHAPS)[number][] = [];

  constructor(
    private readonly name: string,
    private readonly fate: Fate,
    private readonly server: () => Server | undefined,
    /** Gets each piece of a stream as it reaches the client. */
    private readonly onStream: (text: string) => void = () => {},
  ) {}

  /** Breaks the streams, or leaves them open with nothing coming through. */
  breakStreams(silently: boolean): void {
    for (const each of this.#connections) {
      if (each.isStream && silently) each.isSilent = true;
      else if (each.isStream) each.cut();
    }
  }

  /** A process has ended, and with it its connections. */
  notice(): void {
    for (const each of this.#connections) if (!each.server.isAlive || !each.client.isAlive) each.cut();
  }

  transportFor(client: Life): Transport {
    return (request) => {
      if (!client.isAlive) return never();
      return new Promise((resolve, reject) => {
        const server = this.server();
        if (request.signal?.aborted) return reject(request.signal.reason);
        if (!server) return this.fate.hop(`${this.name} refused`, () => client.isAlive && reject(new NotSentError()));
        const closed = new AbortController();
        let fail = reject;
        const end = () => {
          request.signal?.removeEventListener('abort', connection.cut);
          return this.#connections.delete(connection);
        };
        const connection: Connection = {
          server,
          client,
          isStream: request.method === 'GET',
          isSilent: false,
          cut: () => {
            if (!end()) return;
            this.fate.hop(`${this.name} reset`, () => client.isAlive && fail(new Error('The connection was reset')));
            if (connection.isStream) this.fate.hop(`${this.name} hung up`, () => closed.abort());
          },
        };
        this.#connections.add(connection);
        request.signal?.addEventListener('abort', connection.cut);
        const respond = (response: HttpResponse) => end() && client.isAlive && resolve(response);
        if (!connection.isStream) return this.#post(request, connection, respond);
        const open = (read: HttpResponse['read']) => {
          const broken = new Promise<void>((_, onBreak) => {
            fail = onBreak;
          });
          broken.catch(() => {});
          resolve({ status: 200, statusText: '', read: (onText) => Promise.race([read(onText), broken]) });
        };
        this.fate.hop(`${this.name} GET`, () => this.#stream(request, connection, closed, respond, open));
      });
    };
  }

  #post({ body = '', url }: HttpRequest, { server, cut }: Connection, respond: (response: HttpResponse) => void): void {
    const mishap = this.mishaps.shift();
    const delayMs = (kind: string) => (mishap === kind ? this.fate.pick([500, 3000, 12_000, 40_000]) : undefined);
    const sessionId = /sessions\/([^/]+)/.exec(url)?.[1];
    const what = `${this.name} POST ${body.match(/"type":"[^"]*"/g)?.map((type) => type.slice(8, -1))} ${mishap ?? ''}`;
    const deliver = async () => {
      const message = JSON.parse(body);
      if (!server.isAlive) return never();
      try {
        return await server.endpoint.answer(message, sessionId);
      } catch (error) {
        return author.error({ id: message.id, sessionId }, Fault.from(error));
      }
    };
    if (mishap === 'lost request') return void this.fate.hop(what, cut);
    if (mishap === 'doubled request') this.fate.hop(what, deliver, this.fate.pick([0, 5, 500, 5000]));
    const exchange = async () => {
      const answer = await deliver();
      const arrive = mishap === 'lost answer' ? cut : () => respond(answerWith(200, answer));
      this.fate.hop(`${this.name} answer ${answer.type} ${answer.payload.code ?? ''}`, arrive, delayMs('late answer'));
    };
    this.fate.hop(what, exchange, delayMs('late request'));
  }

  async #stream(
    { url, headers }: HttpRequest,
    connection: Connection,
    closed: AbortController,
    respond: (response: HttpResponse) => void,
    open: (read: HttpResponse['read']) => void,
  ): Promise<void> {
    const isThere = () => this.#connections.has(connection) && connection.client.isAlive;
    const refuse = (status: number) => this.fate.hop(`${this.name} ${status}`, () => respond(answerWith(status, {})));
    if (!connection.server.isAlive) return;
    const sessionId = /sessions\/([^/]+)/.exec(url)?.[1] ?? '';
    const log = await Promise.resolve(connection.server.endpoint.events(sessionId, closed.signal)).catch(() => null);
    if (!log) return refuse(log === null ? 503 : 404);
    const position = log.positionOf(headers['last-event-id']);
    if (position === undefined) return refuse(410);

    const lane = this.fate.lane();
    const reader = { onText(_: string) {}, onEnd() {} };
    lane(`${this.name} stream opens`, () => {
      if (isThere()) open((onText) => new Promise((onEnd) => void Object.assign(reader, { onText, onEnd })));
    });
    const response = {
      writableEnded: false,
      writeHead() {},
      on() {},
      destroy: connection.cut,
      write: (bytes: Buffer | string) => {
        const text = bytes.toString();
        lane(`${this.name} stream ${text.match(/"type":"[^"]*"/g)?.map((type) => type.slice(8, -1)) ?? ''}`, () => {
          if (!isThere() || connection.isSilent) return;
          this.onStream(text);
          reader.onText(text);
        });
      },
      end: () => {
        response.writableEnded = true;
        lane(`${this.name} stream ends`, () => {
          if (isThere() && !connection.isSilent) reader.onEnd();
          closed.abort();
        });
      },
    };
    streamEvents(response as never, { log, position, heartbeatMs: HEARTBEAT_MS, closed: closed.signal });
  }
}
