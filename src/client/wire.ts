import { BareClient, type BindingConfig, payloadOf, TransportError } from '../binding/bare-client';
import { NotSentError, type Transport } from '../binding/transport';
import { Author } from '../protocol/author';
import type { Envelope } from '../protocol/envelope';
import { Fault } from '../protocol/fault-error';
import { limits } from '../protocol/limits';
import { messageOf } from '../protocol/problem';
import { ConnectionError, SessionLostError } from './errors';
import { backoffMs, onAbort, pause } from './time';

/** A graph may take the runtime 20 s. Anything else is answered at once. */
const GRAPH_ANSWER_MS = 30_000;
const ANSWER_MS = 10_000;
const GRAPH_REQUEST = /^web\.(?:state\.get|observe\.start)$/;

export interface Delivery {
  /** How long to keep trying while the request has certainly not arrived. */
  waitMs: number;
  /** How long once it may have. */
  patienceMs: number;
  /** Aborts when the session is over. */
  signal?: AbortSignal | undefined;
  /** Gives up only while the request has certainly not arrived. */
  unlessSent?: AbortSignal | undefined;
  /** Nobody waits for it, so it starts no relay. */
  isRoutine?: boolean;
  /** Told the envelope's id before it is sent. */
  onId?(id: string): void;
}

/** Its message says what the person can do. */
class UnlocatedError extends NotSentError {}

/** What a failed attempt says of the request. */
type Fate = 'not_sent' | 'unknown' | 'refused' | 'no_session';

function fateOf(error: unknown): Fate {
  if (error instanceof NotSentError) return 'not_sent';
  if (error instanceof TransportError) {
    if (error.status === 429) return 'not_sent';
    if (error.status === 401 || error.status === 404) return 'no_session';
    return error.status >= 500 ? 'unknown' : 'refused';
  }
  if (!(error instanceof Fault) || error.detail?.delivery === 'unknown') return 'unknown';
  if (error.detail?.delivery === 'none') return 'not_sent';
  return error.code === 'unknown_session' || error.code === 'session_not_active' ? 'no_session' : 'refused';
}

function checkShape(value: unknown): Envelope {
  const { type, payload } = (value ?? {}) as Partial<Envelope>;
  if (typeof type === 'string' && typeof payload === 'object' && payload) return value as Envelope;
  throw new Error('the answer is no UIAP envelope');
}

/** The way to the relay. It gets each request answered at most once, or says what is known of it. */
export class Wire {
  readonly #author = new Author({ role: 'agent', id: 'uiap-bridge-client' });
  #binding: BareClient;
  #isDoubted = false;

  constructor(
    private address: BindingConfig,
    private readonly transport: Transport,
    /** Finds the relay again after a break. Only with `mayStart` does it start one. */
    private readonly relocate?: (mayStart: boolean) => Promise<BindingConfig>,
  ) {
    this.#binding = new BareClient(address, transport, checkShape);
  }

  /** After a break, another program may have the port, and must not be sent the token. */
  async binding(mayStart: boolean): Promise<BareClient> {
    if (!this.#isDoubted || !this.relocate) return this.#binding;
    this.address = await this.relocate(mayStart).catch((cause) => {
      throw new UnlocatedError(messageOf(cause), { cause });
    });
    this.#isDoubted = false;
    this.#binding = new BareClient(this.address, this.transport, checkShape);
    return this.#binding;
  }

  /** Notes that a connection ended or failed. */
  doubt(): void {
    this.#isDoubted = true;
  }

  /** Every attempt has the same envelope id, for which a session acts once and then repeats its answer (HB §9.5). */
  async ask(type: string, payload: object, sessionId: string | undefined, delivery: Delivery) {
    const { waitMs, patienceMs, signal, unlessSent } = delivery;
    const request = this.#author.request(type, payload, sessionId);
    const body = JSON.stringify(request);
    delivery.onId?.(request.id);
    // The relay hangs up on such a body, which would leave its fate unknown.
    if (Buffer.byteLength(body) > limits.bodyBytes)
      throw new Fault('bad_request', `A request holds at most ${limits.bodyBytes / 2 ** 20} MiB. Send less at once.`);
    const answerMs = GRAPH_REQUEST.test(type) ? GRAPH_ANSWER_MS : ANSWER_MS;
    let mayHaveArrived = false;
    for (let failures = 0, waitedMs = 0; ; failures++) {
      if (signal?.aborted) throw sessionLost(mayHaveArrived, signal.reason, messageOf(signal.reason));
      if (!mayHaveArrived) unlessSent?.throwIfAborted();
      const began = Date.now();
      try {
        return payloadOf(await this.#attempt(body, sessionId, answerMs, delivery));
      } catch (error) {
        const fate = fateOf(error);
        if (signal?.aborted) throw sessionLost(mayHaveArrived || fate === 'unknown', error, messageOf(signal.reason));
        // The relay's own refusal of a second attempt says nothing of the first.
        if (fate === 'refused' && !(mayHaveArrived && isRelays(error))) throw error;
        if (fate === 'no_session' && !sessionId) throw this.#unanswered(error, false);
        if (fate === 'no_session') throw sessionLost(mayHaveArrived, error);
        mayHaveArrived ||= fate === 'unknown';
        // A computer that slept meanwhile has not waited for that long.
        waitedMs += Math.min(Date.now() - began, answerMs);
        if (waitedMs >= (mayHaveArrived ? patienceMs : waitMs)) throw this.#unanswered(error, mayHaveArrived);
      }
      await pause(backoffMs(failures), signal, mayHaveArrived ? undefined : unlessSent);
      waitedMs += backoffMs(failures);
    }
  }

  async #attempt(body: string, sessionId: string | undefined, answerMs: number, { signal, isRoutine }: Delivery) {
    const binding = await this.binding(!isRoutine);
    if (signal?.aborted) throw new NotSentError();
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), answerMs);
    const release = onAbort([signal], () => attempt.abort());
    try {
      return await binding.sendJson(body, sessionId, attempt.signal);
    } catch (error) {
      this.doubt();
      // What is no envelope is no answer, whatever it says.
      throw error instanceof Fault ? new Error('the answer is no UIAP envelope') : error;
    } finally {
      clearTimeout(timer);
      release();
    }
  }

  #unanswered(cause: unknown, mayHaveArrived: boolean): ConnectionError {
    const { baseUrl } = this.address;
    const isExplained = cause instanceof Fault || cause instanceof UnlocatedError;
    const message = isExplained
      ? messageOf(cause)
      : cause instanceof TransportError
        ? `${baseUrl} refused the request (${cause.message}). Check the relay's address and token.`
        : `No relay answers at ${baseUrl} (${messageOf(cause)}). Check the address, and that the relay is running.`;
    return new ConnectionError(message, mayHaveArrived ? 'unknown' : 'none', { cause });
  }
}

function isRelays(error: unknown): boolean {
  return error instanceof TransportError || (error instanceof Fault && error.code === 'internal_error');
}

function sessionLost(mayHaveArrived: boolean, cause: unknown, message = 'The session with the browser has ended.') {
  return new SessionLostError(message, mayHaveArrived ? 'unknown' : 'none', { cause });
}
