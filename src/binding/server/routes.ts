import { addAbortListener } from 'node:events';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, Hono } from 'hono';
import { type Author, type Envelope, identifier, MEDIA_TYPE, parseEnvelope } from '../../protocol/envelope';
import { Fault } from '../../protocol/fault';
import { defaultPaths, fillPath } from '../paths';
import { admit, type Caller, callerOf } from './access';
import { nestsDeeperThan, readObject } from './body';
import { closingOf } from './closing';
import type { Endpoint, SideRoute } from './endpoint';
import { streamEvents } from './event-stream';
import { Refusal } from './refusal';
import { Secret } from './secret';
import { Sender } from './sender';

export interface RouteOptions {
  endpointOf(token: Secret): Endpoint | undefined;
  sideRoutes?: readonly SideRoute[];
  /** The names that the server may be called by, besides loopback's. */
  hosts?(): readonly string[];
  /** Writes the errors that never reach an endpoint. */
  author: Author;
  heartbeatMs: number;
  /** Of all answers that their callers have not read yet. */
  maxUnreadBytes: number;
}

type Env = { Bindings: HttpBindings; Variables: { caller: Caller } };

const { sessionPath, messagePathTemplate, eventStreamPathTemplate } = defaultPaths;
const SIDE_BODY = { maxBodyBytes: 4096 };
const STATUS_HEADERS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer' },
  429: { 'retry-after': '1' },
  503: { 'retry-after': '1' },
};
const asIdentifier = (value: unknown) => identifier.safeParse(value).data;

/** The routes of HB §4 and §5. */
export function bindingRoutes(options: RouteOptions): Hono<Env> {
  const { author, heartbeatMs } = options;
  const sender = new Sender(options.maxUnreadBytes);

  function send(c: Context<Env>, status: number, json: object, headers?: Record<string, string>): Response {
    return sender.send(c.env.outgoing, status, json, {
      'content-type': MEDIA_TYPE,
      ...STATUS_HEADERS[status],
      ...headers,
    });
  }

  function endpointOf(c: Context<Env>): Endpoint {
    const caller = c.get('caller');
    return admit(caller, options.endpointOf(new Secret(caller.token)));
  }

  async function answer(c: Context<Env>, endpoint: Endpoint, body: Record<string, unknown>): Promise<Response> {
    const sessionId = c.req.param('sessionId');
    try {
      const reply = await endpoint.answer(readRequest(body, sessionId, endpoint), sessionId);
      // What the acknowledged message has brought for others is written first, as they are waiting for it.
      if (reply.type === 'x.ack') await new Promise(setImmediate);
      return send(c, 200, reply);
    } catch (error) {
      const asked = { id: asIdentifier(body.id), sessionId: asIdentifier(sessionId) };
      return send(c, 200, author.error(asked, Fault.from(error)));
    }
  }

  async function post(c: Context<Env>): Promise<Response> {
    const endpoint = endpointOf(c);
    const claim = endpoint.room?.claim();
    try {
      const body = await readObject(c.env.incoming, endpoint, claim);
      // The token may have been withdrawn while the body came.
      return await answer(c, endpoint.withdrawn?.aborted ? endpointOf(c) : endpoint, body);
    } finally {
      claim?.release();
    }
  }

  async function serveSide(c: Context<Env>, route: SideRoute): Promise<Response> {
    const { incoming } = c.env;
    const caller = c.get('caller');
    admit(caller, route.accepts(new Secret(caller.token)) ? route : undefined);
    const port = incoming.socket.localPort ?? 0;
    const call = { token: caller.token, query: c.req.query(), port, body: () => readObject(incoming, SIDE_BODY) };
    const { status = 200, json, headers } = await route.reply(call);
    return send(c, status, json, { 'content-type': 'application/json', ...headers });
  }

  const app = new Hono<Env>().use((c, next) => {
    c.set('caller', callerOf(c.env.incoming, options.hosts?.() ?? []));
    return next();
  });
  for (const route of options.sideRoutes ?? []) app.on(route.method, route.path, (c) => serveSide(c, route));
  return app
    .post(sessionPath, post)
    .post(fillPath(messagePathTemplate, ':sessionId'), post)
    .delete(`${sessionPath}/:sessionId`, (c) => answer(c, endpointOf(c), author.request('session.terminate', {})))
    .get(fillPath(eventStreamPathTemplate, ':sessionId'), (c) => openStream(c, endpointOf(c), heartbeatMs))
    .all('*', (c) => endpointOf(c) && refuseRoute())
    .onError((error, c) => send(c, statusOf(error), author.error({}, Fault.from(error))));
}

function statusOf(error: Error): number {
  if (error instanceof Refusal) return error.status;
  return error instanceof Fault ? 400 : 500;
}

function readRequest(body: object, sessionId: string | undefined, { maxNesting }: Endpoint): Envelope {
  if (maxNesting !== undefined && nestsDeeperThan(body, maxNesting)) {
    throw new Fault('invalid_message', `The envelope is nested more than ${maxNesting} levels deep`);
  }
  const message = parseEnvelope(body);
  if (message.kind !== 'request') {
    throw new Fault('invalid_message', 'kind: expected "request"', { field: 'kind' });
  }
  if (sessionId === undefined) return message;
  if (!asIdentifier(sessionId)) throw new Fault('unknown_session', 'The path names no session');
  if ((message.sessionId ?? sessionId) !== sessionId) {
    throw new Fault('invalid_message', 'sessionId: differs from the session in the path', { field: 'sessionId' });
  }
  return message;
}

async function openStream(c: Context<Env>, endpoint: Endpoint, heartbeatMs: number): Promise<Response> {
  const { incoming, outgoing } = c.env;
  // Hono routes HEAD here too, and a stream without a body would never end.
  if (incoming.method !== 'GET') refuseRoute();
  const closed = closingOf(outgoing);
  if (closed.aborted) return RESPONSE_ALREADY_SENT;
  if (endpoint.withdrawn) {
    const listener = addAbortListener(endpoint.withdrawn, () => outgoing.destroy());
    closed.addEventListener('abort', () => listener[Symbol.dispose]());
  }
  const log = await endpoint.events(c.req.param('sessionId') ?? '', closed);
  if (!log) throw new Refusal(404, 'unknown_session', 'No such session: resume it, or initialize a new one');
  const position = log.positionOf(c.req.header('last-event-id') || undefined);
  if (position === undefined) {
    throw new Refusal(410, 'bad_request', 'Last-Event-ID: cannot be resumed; session.resume gives a new cursor');
  }
  streamEvents(outgoing, { log, position, heartbeatMs, closed });
  return RESPONSE_ALREADY_SENT;
}

function refuseRoute(): never {
  throw new Refusal(404, 'bad_request', `No such route: sessions start with a POST to ${sessionPath}`);
}
