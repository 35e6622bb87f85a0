import type { ActionResult } from '../protocol/action';
import type { ActionId } from '../protocol/catalogue';
import type { Envelope } from '../protocol/envelope';
import type { PageGraph, StateRequest } from '../protocol/graph';
import { Actions, type UnfinishedAction } from './actions';
import type { ActOptions } from './awaited-action';
import { SessionLostError } from './errors';
import { Mirror, type MirrorOptions } from './mirror';
import type { Action, Capabilities } from './requests';
import type { Session, SessionTicket } from './session';
import { unlessAborted } from './time';

const STATUS_MS = 5000;

export interface BrowserStatus {
  name: string;
  connected: boolean;
  sharing: boolean;
}

type Abortable = { signal?: AbortSignal | undefined };

/** One agent's way into one browser. It outlasts its sessions. */
export class Client {
  #session: Session;
  #actions: Actions;
  #renewal: Promise<void> | undefined;
  #mirror: Promise<Mirror> | undefined;
  #isClosed = false;

  /** Use `connect`. */
  constructor(
    session: Session,
    private readonly openSession: (() => Promise<Session>) | undefined,
  ) {
    this.#session = session;
    this.#actions = new Actions(session);
  }

  /** What `connect` takes as `session` to go on in this session. */
  get session(): SessionTicket {
    return this.#session.ticket;
  }

  /**
   * Resolves with the action's one result, whatever its status, and however long a person takes. Rejects with a
   * `Fault` if the request is refused, and with a `ConnectionError` if no result can come.
   */
  act<Id extends ActionId | (string & {})>(action: Action<Id>, options: ActOptions = {}): Promise<ActionResult> {
    // The action was meant for the tab of the session that it was asked in, so it never moves to another.
    return this.#renewed(options.signal).then(() => this.#actions.run(action, options));
  }

  /** Awaits an action that was accepted in this session before, by another process for one. */
  async follow(actionHandle: string, options: ActOptions = {}): Promise<ActionResult> {
    return this.#actions.follow(actionHandle, options);
  }

  /** This session's actions that have no result yet. */
  async unfinished(): Promise<UnfinishedAction[]> {
    const payload = { resumeToken: this.session.resumeToken, actionHandles: [] };
    return ((await this.#session.request('session.resume', payload)).unfinished ?? []) as UnfinishedAction[];
  }

  /** The browsers that are paired with the relay. */
  async browsers(): Promise<BrowserStatus[]> {
    const binding = await this.#session.wire.binding(false);
    return ((await binding.getJson('/x/status', AbortSignal.timeout(STATUS_MS))) as { browsers: BrowserStatus[] })
      .browsers;
  }

  /** One part of the graph, of 500 elements by default. */
  async graph(request: Partial<StateRequest> = {}, options: Abortable = {}): Promise<PageGraph> {
    return (await this.#read('web.state.get', request, options)).graph as PageGraph;
  }

  /** The whole graph, part by part. */
  async *graphParts(request: Partial<StateRequest> = {}, options: Abortable = {}): AsyncGenerator<PageGraph, void> {
    let { cursor } = request;
    do {
      const part = await this.graph({ ...request, cursor }, options);
      yield part;
      cursor = part.truncated?.cursor;
    } while (cursor);
  }

  async capabilities(options: Abortable = {}): Promise<Capabilities> {
    return (await this.#read('capabilities.get', {}, options)) as unknown as Capabilities;
  }

  /** Keeps the tab's graph up to date. A session has one observation, so this stops the mirror before. */
  mirror(options: MirrorOptions = {}): Promise<Mirror> {
    const start = () => Mirror.start((job) => this.#inSession(job), options);
    this.#mirror = this.#stopMirror().then(start);
    return this.#mirror;
  }

  /** Ends the session. Its unfinished actions are cancelled, and their callers get that result. */
  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    void this.#stopMirror();
    await this.#renewal?.catch(() => {});
    await this.#session.terminate();
    await this.#actions.drained();
    this.detach();
  }

  /** Hangs up, but leaves the session and its actions to go on. */
  detach(): void {
    this.#isClosed = true;
    void this.#stopMirror();
    this.#session.abandon('The client was closed.');
  }

  async #stopMirror(): Promise<void> {
    (await this.#mirror?.catch(() => undefined))?.stop();
  }

  #read(type: string, payload: object, { signal }: Abortable): Promise<Envelope['payload']> {
    const answer = this.#inSession((session) => session.request(type, payload, { unlessSent: signal }));
    return unlessAborted(answer, signal);
  }

  /** For what does no harm twice: if the session turns out to be over, it is done in a new one. */
  async #inSession<T>(job: (session: Session) => Promise<T>): Promise<T> {
    const attempt = () => this.#renewed().then(() => job(this.#session));
    return attempt().catch((error) => (error instanceof SessionLostError ? attempt() : Promise.reject(error)));
  }

  async #renewed(signal?: AbortSignal): Promise<void> {
    if (this.#isClosed) throw new SessionLostError('The client was closed.', 'none');
    if (!this.#session.signal.aborted || !this.openSession) return;
    this.#renewal ??= this.#renew(this.openSession).finally(() => {
      this.#renewal = undefined;
    });
    await unlessAborted(this.#renewal, signal);
  }

  async #renew(open: () => Promise<Session>): Promise<void> {
    const session = await open();
    // One that we gave up on may be alive, with an action that would otherwise land late.
    await this.#session.terminate();
    this.#session = session;
    this.#actions = new Actions(session);
    if (!this.#isClosed) return;
    await session.terminate();
    this.detach();
  }
}
