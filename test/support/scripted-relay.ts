import { NotSentError, type Transport } from '../../src/binding/transport';
import { Author, type Envelope } from '../../src/protocol/envelope';
import { Fault } from '../../src/protocol/fault';

type Payload = Envelope['payload'];

/** A relay and its browser in memory, behind a transport, whose every move the test makes. */
export class ScriptedRelay {
  /** Each request that arrived, repeats included. */
  readonly requests: Envelope[] = [];
  /** The actions that were accepted, by handle. */
  readonly actions = new Map<string, { request: Payload; result?: Payload }>();
  readonly sessions = new Set<string>();
  /** By request type, in place of the usual answer. */
  readonly replies: Record<string, (payload: Payload) => object | Promise<object>> = {};
  isDown = false;
  /** Runs after a request has had its effect. A throw loses the answer. */
  beforeAnswer = async (_: Envelope) => {};
  onAction = (_handle: string, _request: Payload) => {};
  readonly #author = new Author({ role: 'bridge', id: 'scripted' });
  readonly #answers = new Map<string, Promise<Envelope>>();
  readonly #streams = new Set<{ flush(): void; cut(): void }>();
  #log: Envelope[] = [];
  #epoch = 0;

  readonly transport: Transport = async ({ method, url, headers, body = '', signal }) => {
    if (this.isDown) throw new NotSentError('ECONNREFUSED');
    if (method === 'GET') return this.#stream(url.split('/').at(-2) ?? '', headers['last-event-id'], signal);
    const message: Envelope = JSON.parse(body);
    this.requests.push(message);
    const isKnown = message.sessionId === undefined || this.sessions.has(message.sessionId);
    const answer = (isKnown && this.#answers.get(message.id)) || this.#answer(message, isKnown);
    this.#answers.set(message.id, answer);
    await Promise.race([
      answer.then(() => this.beforeAnswer(message)),
      new Promise((_, reject) => signal?.addEventListener('abort', () => reject(new Error('aborted')))),
    ]);
    return { status: 200, statusText: '', read: async (onText) => onText(JSON.stringify(await answer)) };
  };

  get options() {
    return { baseUrl: 'http://relay.invalid', token: 'token', transport: this.transport };
  }

  sent(type: string): Envelope[] {
    return this.requests.filter((request) => request.type === type);
  }

  emit(type: string, payload: object, correlationId?: string): void {
    this.#log.push({ ...this.#author.event(type, payload, ''), correlationId });
    for (const stream of this.#streams) stream.flush();
  }

  finish(actionHandle: string, outcome: object = {}): void {
    const action = this.actions.get(actionHandle) ?? { request: {} };
    const { actionId } = action.request;
    const result = { actionHandle, actionId, status: 'succeeded', sideEffectState: 'applied', ...outcome };
    action.result ??= result;
    this.emit('action.result', result);
  }

  cutStreams(): void {
    for (const stream of this.#streams) stream.cut();
  }

  /** Loses the events and cursors, while the browser keeps its sessions. */
  restart(): void {
    this.cutStreams();
    this.#log = [];
    this.#epoch++;
  }

  async #answer(message: Envelope, isKnown: boolean): Promise<Envelope> {
    try {
      if (!isKnown) throw new Fault('unknown_session', 'No such session');
      const reply = this.replies[message.type] ?? (() => this.#usualReply(message));
      return this.#author.response(message, 'answer', await reply(message.payload));
    } catch (error) {
      return this.#author.error(message, Fault.from(error));
    }
  }

  #usualReply({ type, payload, sessionId = `sess_${this.requests.length}` }: Envelope): object {
    if (type === 'session.initialize') this.sessions.add(sessionId);
    if (type === 'session.terminate') this.sessions.delete(sessionId);
    if (type === 'action.cancel' || type === 'action.confirmation.deny')
      this.finish(String(payload.actionHandle), { status: 'cancelled', sideEffectState: 'none' });
    if (type === 'action.request') {
      const actionHandle = `act_${this.actions.size + 1}`;
      this.actions.set(actionHandle, { request: payload });
      this.onAction(actionHandle, payload);
      return { actionHandle };
    }
    const actions = [...this.actions];
    return {
      sessionId,
      resumeToken: 'resume',
      heartbeatMs: 15_000,
      cursor: `${this.#epoch}-${this.#log.length}`,
      unfinished: actions.filter(([, { result }]) => !result).map(([actionHandle]) => ({ actionHandle })),
      results: actions.flatMap(([, { result }]) => result ?? []),
    };
  }

  #stream(sessionId: string, cursor = `${this.#epoch}-0`, signal?: AbortSignal): Awaited<ReturnType<Transport>> {
    let [epoch, position = 0] = cursor.split('-').map(Number);
    const status = !this.sessions.has(sessionId) ? 404 : epoch === this.#epoch ? 200 : 410;
    if (status !== 200) return { status, statusText: '', read: async () => {} };
    const read = (onText: (text: string) => void) =>
      new Promise<void>((_, reject) => {
        const flush = () => {
          for (const event of this.#log.slice(position))
            onText(`event: uiap\nid: ${epoch}-${++position}\ndata: ${JSON.stringify(event)}\n\n`);
        };
        const heartbeat = setInterval(() => onText(': heartbeat\n\n'), 15_000);
        const cut = () => {
          clearInterval(heartbeat);
          this.#streams.delete(stream);
          reject(new Error('cut'));
        };
        const stream = { flush, cut };
        this.#streams.add(stream);
        signal?.addEventListener('abort', cut);
        flush();
      });
    return { status, statusText: '', read };
  }
}
