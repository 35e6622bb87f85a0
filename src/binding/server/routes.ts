import type { ServerResponse } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, Hono } from 'hono';
import { type Author, type Envelope, identifier, MEDIA_TYPE, parseEnvelope } from '../../protocol/envelope';
import { Fault } from '../../protocol/fault';
import { defaultPaths, fillPath } from '../paths';
import { gatekeeper } from './access';
import { nestsDeeperThan, readObject } from './body';
import type { Endpoint } from './endpoint';
import { streamEvents } from './event-stream';
import { Refusal } from './refusal';

export interface RouteOptions {
  endpoints: readonly Endpoint[];
  /** Writes the errors that never reach an endpoint. */
  author: Author;
  heartbeatMs: number;
}

type Env = { Bindings: HttpBindings; Variables: { endpoint: Endpoint } };

const { sessionPath, messagePathTemplate, eventStreamPathTemplate } = defaultPaths;
const asIdentifier = (value: unknown) => identifier.safeParse(value).data;

/** The routes of HB §4 and §5. */
export function bindingRoutes({ endpoints, author, heartbeatMs }: RouteOptions): Hono<Env> {
  const admit = gatekeeper(endpoints);

  async function answer(c: Context<Env>, body: Record<string, unknown>): Promise<Response> {
    const endpoint = c.get('endpoint');
    const sessionId = c.req.param('sessionId');
    try {
      return send(c.env.outgoing, 200, await endpoint.answer(readRequest(body, sessionId, endpoint), sessionId));
    } catch (error) {
      const asked = { id: asIdentifier(body.id), sessionId: asIdentifier(sessionId) };
      return send(c.env.outgoing, 200, author.error(asked, Fault.from(error)));
    }
  }

  async function post(c: Context<Env>): Promise<Response> {
    return answer(c, await readObject(c.env.incoming, c.get('endpoint').maxBodyBytes));
  }

  return new Hono<Env>()
    .use((c, next) => {
      c.set('endpoint', admit(c.env.incoming));
      return next();
    })
    .post(sessionPath, post)
    .post(fillPath(messagePathTemplate, ':sessionId'), post)
    .delete(`${sessionPath}/:sessionId`, (c) => answer(c, author.request('session.terminate', {})))
    .get(fillPath(eventStreamPathTemplate, ':sessionId'), (c) => openStream(c, heartbeatMs))
    .all('*', refuseRoute)
    .onError((error, c) => {
      const status = error instanceof Refusal ? error.status : 500;
      if (status === 401) c.env.outgoing.setHeader('www-authenticate', 'Bearer');
      return send(c.env.outgoing, status, author.error({}, Fault.from(error)));
    });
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

function openStream(c: Context<Env>, heartbeatMs: number): Response {
  const { incoming, outgoing } = c.env;
  // Hono routes HEAD here too, and a stream without a body would never end.
  if (incoming.method !== 'GET') refuseRoute();
  const closing = new AbortController();
  outgoing.on('close', () => closing.abort());
  const log = c.get('endpoint').events(c.req.param('sessionId') ?? '', closing.signal);
  if (!log) throw new Refusal(404, 'unknown_session', 'No such session: resume it, or initialize a new one');
  const position = log.positionOf(c.req.header('last-event-id') || undefined);
  if (position === undefined) {
    throw new Refusal(410, 'bad_request', 'Last-Event-ID: cannot be resumed; session.resume gives a new cursor');
  }
  streamEvents(outgoing, log, position, heartbeatMs);
  return RESPONSE_ALREADY_SENT;
}

function refuseRoute(): never {
  throw new Refusal(404, 'bad_request', `No such route: sessions start with a POST to ${sessionPath}`);
}

// Straight to the socket, as a web `Response` would be read back through a stream.
function send(response: ServerResponse, status: number, message: Envelope): Response {
  const body = Buffer.from(JSON.stringify(message));
  response.writeHead(status, {
    'content-type': MEDIA_TYPE,
    'content-length': body.length,
    'cache-control': 'no-store',
  });
  response.end(body);
  return RESPONSE_ALREADY_SENT;
}
