// A plain http@0.1 server that one browser connects to. The browser is the HTTP client, so the roles cross:
// our requests go down its event stream, and it posts its answers and events to us.
import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { json } from 'node:stream/consumers';

const HEARTBEAT_MS = 15_000;

function envelope(kind, type, payload, more) {
  const source = { role: 'agent', id: 'example-controller' };
  return { uiap: '0.1', kind, type, id: randomUUID(), ts: new Date().toISOString(), source, payload, ...more };
}

function reply(response, status, message) {
  response.writeHead(status, { 'content-type': 'application/uiap+json' }).end(JSON.stringify(message));
}

function refuse(response, status, code, message) {
  reply(response, status, envelope('error', 'error', { code, message }));
}

const digestOf = (text) => createHash('sha256').update(text).digest();

/** Emits `message` once for each envelope that the browser posts. */
export class Controller extends EventEmitter {
  #authorization;
  #paths;
  #session;

  /** `paths` has `sessions`, and the templates `messages` and `events`, which hold `{sessionId}`. */
  constructor(token, paths) {
    super();
    this.#authorization = digestOf(`Bearer ${token}`);
    this.#paths = paths;
  }

  /** Sends a request to the browser, and gives its id. The answer has that as its `correlationId`. */
  request(type, payload = {}) {
    const session = this.#session;
    if (!session) throw new Error('No browser is connected yet.');
    const message = envelope('request', type, payload, { sessionId: session.id });
    const cursor = ++session.cursor;
    const frame = `event: uiap\nid: ${cursor}\ndata: ${JSON.stringify(message)}\n\n`;
    session.unanswered.set(message.id, { cursor, frame });
    session.stream?.write(frame);
    return message.id;
  }

  /** The listener for a Node HTTP or HTTPS server. */
  listener = async (request, response) => {
    if (!timingSafeEqual(digestOf(request.headers.authorization ?? ''), this.#authorization))
      return refuse(response, 401, 'permission_denied', 'The token is wrong.');
    const route = `${request.method} ${request.url}`;
    const session = this.#session;
    const own = (template) => session && template.replace('{sessionId}', session.id);
    if (route === `GET ${own(this.#paths.events)}`) return this.#stream(session, request, response);

    const isOpening = route === `POST ${this.#paths.sessions}`;
    // After a restart we know no session. This makes the browser start a new one.
    if (!isOpening && route !== `POST ${own(this.#paths.messages)}`)
      return refuse(response, 404, 'unknown_session', 'There is no such session or route.');
    const message = await json(request).catch(() => undefined);
    if (typeof message?.id !== 'string' || isOpening !== (message.type === 'session.initialize'))
      return refuse(response, 400, 'invalid_message', 'The body is no envelope for this route.');
    reply(response, 200, isOpening ? this.#open(message) : this.#take(session, message));
  };

  #open(message) {
    this.#session?.stream?.end();
    const id = randomUUID();
    this.#session = { id, cursor: 0, unanswered: new Map() };
    this.emit('message', message);
    const selected = { selectedVersion: '0.1', selectedProfiles: ['web@0.1'], selectedExtensions: [] };
    const payload = { sessionId: id, ...selected, heartbeatMs: HEARTBEAT_MS };
    return envelope('response', 'session.initialized', payload, { sessionId: id, correlationId: message.id });
  }

  #take(session, message) {
    // The browser posts one at a time, and again if our acknowledgement was lost.
    if (message.id !== session.lastTaken) this.emit('message', message);
    session.lastTaken = message.id;
    session.unanswered.delete(message.correlationId);
    const isFarewell = message.type === 'session.terminate';
    if (isFarewell && this.#session === session) this.#session = undefined;
    if (isFarewell) session.stream?.end();
    const type = isFarewell ? 'session.terminated' : 'x.ack';
    return envelope('response', type, {}, { sessionId: session.id, correlationId: message.id });
  }

  #stream(session, request, response) {
    session.stream?.end();
    session.stream = response;
    // Firefox reports a response only once some of its body has come.
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).write(':\n\n');
    const seen = Number(request.headers['last-event-id'] ?? 0);
    for (const { cursor, frame } of session.unanswered.values()) if (cursor > seen) response.write(frame);
    const heartbeat = setInterval(() => response.writableEnded || response.write(':\n\n'), HEARTBEAT_MS);
    response.on('close', () => {
      clearInterval(heartbeat);
      if (session.stream === response) session.stream = undefined;
    });
  }
}
