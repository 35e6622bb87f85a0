import type { ActionResult, ConfirmationRequest } from '../protocol/action';
import type { Envelope } from '../protocol/envelope';
import { type ActOptions, AwaitedAction } from './awaited-action';
import { ConnectionError, SessionLostError } from './errors';
import type { Session, SessionListener } from './session';
import { pause } from './time';

/** While a result is awaited, the browser is asked this often what has become of it. */
const CHECK_MS = 5000;
const DRAIN_MS = 1000;

type News = Pick<Envelope, 'type' | 'payload' | 'correlationId'>;

export interface UnfinishedAction {
  actionHandle: string;
  actionId: string;
  /** `received` while it is queued, and then its stage. */
  state: string;
  /** The request that waits for an answer. */
  confirmation?: ConfirmationRequest;
}

interface Resumed {
  unfinished?: UnfinishedAction[];
  results?: ActionResult[];
}

/** Sees that each action of one session ends, for its caller, in one result or in a certain error. */
export class Actions implements SessionListener {
  readonly #awaited = new Map<string, AwaitedAction>();
  /** Events may overtake the acceptance that names their action. */
  #early: News[] = [];
  /** By request id. A result that names its request does for the acceptance, which may be late or lost. */
  readonly #unaccepted = new Map<string, (named: Envelope['payload']) => void>();
  #gaps = 0;
  #checks: ReturnType<typeof setInterval> | undefined;
  #isChecking = false;

  constructor(private readonly session: Session) {
    session.listeners.add(this);
    session.signal.addEventListener('abort', () => {
      for (const action of this.#awaited.values()) action.fail(session.signal.reason);
    });
  }

  async run(request: object, options: ActOptions): Promise<ActionResult> {
    const gaps = this.#gaps;
    let result: Promise<ActionResult>;
    let requestId = '';
    try {
      const { actionHandle } = await new Promise<Envelope['payload']>((accept, reject) => {
        const onId = (id: string) => {
          requestId = id;
          this.#unaccepted.set(id, accept);
        };
        this.session.request('action.request', request, { unlessSent: options.signal, onId }).then(accept, reject);
      });
      result = this.#await(String(actionHandle), options);
    } catch (error) {
      if (!(error instanceof ConnectionError) || error.outcome === 'none' || error instanceof SessionLostError)
        throw error;
      this.session.giveUp(error);
      throw this.session.signal.reason;
    } finally {
      this.#unaccepted.delete(requestId);
      if (this.#unaccepted.size === 0) this.#early = [];
    }
    if (gaps !== this.#gaps) void this.#check();
    return result;
  }

  /** Awaits an action that was accepted before. Whoever awaited it so far gets only its end. */
  follow(handle: string, options: ActOptions): Promise<ActionResult> {
    const earlier = this.#awaited.get(handle);
    const result = this.#await(handle, options);
    if (earlier)
      result.then(
        (payload) => earlier.take({ type: 'action.result', payload }),
        (error) => earlier.fail(error),
      );
    void this.#check();
    return result;
  }

  /** After `session.terminate`, the last results may still be on their way. */
  async drained(): Promise<void> {
    const results = [...this.#awaited.values()].map(({ result }) => result);
    if (results.length === 0) return;
    const drained = new AbortController();
    void Promise.allSettled(results).then(() => drained.abort());
    await pause(DRAIN_MS, drained.signal);
  }

  onEvent(news: News): void {
    const { actionHandle } = news.payload;
    if (typeof actionHandle !== 'string') return;
    const action = this.#awaited.get(actionHandle);
    if (action) action.take(news);
    else if (this.#unaccepted.size > 0) this.#early.push(news);
    this.#unaccepted.get(news.correlationId ?? '')?.(news.payload);
  }

  onGap(): void {
    this.#gaps++;
    void this.#check();
  }

  #await(handle: string, options: ActOptions): Promise<ActionResult> {
    const { signal } = this.session;
    const action = new AwaitedAction(this.session, handle, options);
    this.#awaited.set(handle, action);
    this.#checks ??= setInterval(() => this.#isChecking || this.#check(), CHECK_MS);
    const isOwn = ({ payload }: News) => payload.actionHandle === handle;
    for (const news of this.#early.filter(isOwn)) action.take(news);
    this.#early = this.#early.filter((news) => !isOwn(news));
    if (signal.aborted) action.fail(signal.reason);
    return action.result.finally(() => {
      this.#awaited.delete(handle);
      if (this.#awaited.size > 0) return;
      clearInterval(this.#checks);
      this.#checks = undefined;
    });
  }

  /** Learns what the stream has missed, and whether the browser is still there. A person may take any time. */
  async #check(): Promise<void> {
    const handles = [...this.#awaited.keys()];
    if (handles.length === 0) return;
    this.#isChecking = true;
    const answer: Resumed | undefined = await this.session.inquire(handles).catch(() => undefined);
    this.#isChecking = false;
    if (!answer?.unfinished || !answer.results) return;
    for (const payload of answer.results) this.onEvent({ type: 'action.result', payload });
    for (const { confirmation: payload } of answer.unfinished)
      if (payload) this.onEvent({ type: 'action.confirmation.request', payload });

    const known = new Set([...answer.unfinished, ...answer.results].map(({ actionHandle }) => actionHandle));
    const message = 'The browser no longer knows what became of the action.';
    for (const handle of handles)
      if (!known.has(handle)) this.#awaited.get(handle)?.fail(new ConnectionError(message, 'unknown'));
  }
}
